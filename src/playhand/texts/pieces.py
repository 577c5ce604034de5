"""A text's dialogue, cut into a piece for each word with the punctuation and space around it."""

import re
from functools import lru_cache
from operator import attrgetter

import numpy as np

from playhand.core.arrays import Integers
from playhand.texts.model import Text

_OPENING = re.compile(r"(?<=\s)\S*$|[(\[“]*$")


def cut_dialogue(text: Text) -> tuple[bytes, Integers]:
    """The lines that have spoken words, each with a line feed; and where each word's piece starts.

    A piece starts with its line, or with a bracket or quotation mark that opens its word.
    """
    words = text.spoken
    opens_line = np.diff(words.lines, prepend=-1) != 0
    lines = map(text.lines.__getitem__, words.lines[opens_line].tolist())
    content = "\n".join([*map(attrgetter("printed"), lines), ""]).encode()
    signs = np.frombuffer(content, np.uint8)
    line_starts = np.append(0, np.flatnonzero(signs == ord("\n"))[:-1] + 1)
    starts = line_starts[opens_line.cumsum() - 1] + words.starts
    close = np.flatnonzero(~opens_line & (signs[starts - 1] != ord(" ")))
    ends = starts[close - 1] + words.forms[close - 1].map(lambda form: len(form.encode()), int)
    gaps = map(content.__getitem__, map(slice, ends.tolist(), starts[close].tolist()))
    starts[close] -= np.fromiter(map(_opening, gaps), int)
    starts[opens_line] = line_starts[: opens_line.sum()]
    return content, starts


@lru_cache(maxsize=1024)
def _opening(gap: bytes) -> int:
    """How many of the bytes between two words go with the second."""
    return len(_OPENING.findall(gap.decode())[0].encode())
