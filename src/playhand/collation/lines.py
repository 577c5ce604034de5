"""How many lines are in one witness only? It depends on how much of a line must be in the other."""

from collections.abc import Sequence
from itertools import pairwise

from playhand.texts import Passage, Text

LONGEST_LINE = 16
USUAL_LINE = 9
"""Words. Prose with no marked line ends is cut into lines of about the usual length."""


def shares_kept(text: Text, kept: bytearray, passage: Passage) -> list[float]:
    """For each line of a passage, the share of its words that the other witness has."""
    shares = []
    for _, start, stop in text.places:
        if not any(first < stop and start < last for first, last in passage.spans):
            continue
        if stop - start <= LONGEST_LINE:
            shares.append(kept.count(1, start, stop) / (stop - start))
        else:
            count = round((stop - start) / USUAL_LINE)
            cuts = (start + (stop - start) * part // count for part in range(count + 1))
            shares += [kept.count(1, a, b) / (b - a) for a, b in pairwise(cuts)]
    return shares


def one_sided(shares: Sequence[float], threshold: float) -> int:
    """The lines of which less than the threshold is kept; at 0, those of which nothing is."""
    return sum(share < threshold or not share for share in shares)
