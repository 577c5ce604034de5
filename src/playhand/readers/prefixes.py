"""Finding the speakers' names: by their type, or else by how this file prints those that recur."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import compress
from operator import attrgetter
from typing import NamedTuple

from playhand.language.function_words import function_words
from playhand.readers.source_lines import SourceLine
from playhand.readers.stage import APART, ENTRANCE, LABEL, NOISE, OPEN, SOUND

FEWEST = 0.06
"""The share of lines that must open with a recurring name, for a file to count as a script."""

SHORT = 100
"""In fewer lines, names may not have had time to recur."""

_ROLE = re.compile(
    r"^(?:\d|First |Second |Third |Fourth |All$|Both$|Omnes$|Ambo$)"
    r"|\b(?:Serv|Seru|Mess|Gent|Capt|Herald|Offic|Sold|Attend|Page$|Doct|Cit)"
)
_INITIAL = r"(?:[A-Z]|Sec|SEC|Mrs?|MRS?|Dr|DR|St|ST)\.[ ]"
_NUMBER = rf"(?:\d\.?[ ]?|(?i:1st|2n?d|3r?d|4th)\.?[ ])?(?:{_INITIAL}){{0,2}}"
_CAPITALS = r"[A-ZÀ-Þ]['’]?[A-ZÀ-Þ][A-ZÀ-Þ'’-]*"
_TITLED = r"[A-ZÀ-Þ][a-zſß-ÿ]+(?:['’]s?(?=[ ][A-Z])|[-/][A-Z][a-z]+)?"
_NEXT_CAPITALS = rf"(?:[ /&]|[ ](?:&|and)[ ]|,[ ])(?:{_INITIAL})?{_CAPITALS}\b"
_NEXT_TITLED = rf"(?:[ ](?:of[ ])?|\.?[ ](?:and|&)[ ])(?:{_INITIAL})?{_TITLED}"
_LAST = r"(?:\.[ ]\d(?=[.:])|[ ]\d|[ ][A-Z](?=[.:])|[ ][IVX]{1,4}(?=[.:]))?"
_BRACKET = rf"[\[({OPEN}]"
_SENTENCE = r"[a-z]|[A-Z][a-z']*+(?:[?!;]|,?[ ](?!of[ ]|and[ ])[a-z])"
"""How most lines start, and no name does. To try this first is only quicker."""
_PREFIX = re.compile(
    rf"""(?x) (?!{_SENTENCE}) (?:
    (?P<capitals> (?:I[ ])? {_NUMBER} {_CAPITALS} (?:{_NEXT_CAPITALS}){{0,4}} {_LAST} )
        (?: [.:]+ | ,(?=[ ]*{_BRACKET}) | (?=[ ][ ]|[ ]*(?:\t|$|{_BRACKET})) | (?P<bare>(?=[ ])) )
    | (?P<titled> {_NUMBER} {_TITLED} (?:{_NEXT_TITLED}){{0,2}} {_LAST} )
        (?: [.:](?=[\s—]|--|$) | (?=[ ]*(?:\t|$)) | (?=[ ]+{_BRACKET}) ) )"""
)
_SECOND_PART = re.compile(r" [A-Z][A-Za-z]+\.(?=\s+\S)")
_CHORUSES = {"all", "both", "one", "another", "other", "others"}


class _Candidate(NamedTuple):
    name: str
    end: int
    signs: frozenset[str]

    @property
    def plain(self) -> bool:
        """Whether it is in capitals, with something to mark its end."""
        return self.name.isupper() and "bare" not in self.signs


Candidates = dict[int, _Candidate]


def find_prefixes(rows: Sequence[SourceLine], headings: set[int]) -> dict[int, int]:
    """For each row that opens with a speaker's name, where the name ends. Empty if none do."""
    guesses = {
        at: _guess(rows[at], match)
        for at, match in enumerate(map(_PREFIX.match, map(attrgetter("text"), rows)))
        if match and at not in headings and not _is_staging(match.string)
    }
    styled = {
        at: found
        for at, row in enumerate(rows)
        if row.name_end and at not in headings and (found := _styled(row))
    }
    found_by_type, found_by_letters = (
        _by_type(rows, styled),
        _by_letters(rows, _in_two_parts(rows, guesses)),
    )
    if 2 * len(found_by_type) > len(found_by_letters):
        names = {candidate.name for candidate in found_by_type.values()}
        unstyled = {
            at: one
            for at, one in guesses.items()
            if one.name in names and "stop" in one.signs and (rows[at].italic or one.plain)
        }
        return _with_speeches(rows, unstyled | found_by_type)
    return _with_speeches(rows, found_by_letters)


def _in_two_parts(rows: Sequence[SourceLine], guesses: Candidates) -> Candidates:
    """The same, with La. Cap. as one name, since La. seldom stands without a second part."""
    seconds = {at: _SECOND_PART.match(rows[at].text, one.end) for at, one in guesses.items()}
    uses = Counter(one.name for one in guesses.values())
    parted = Counter(guesses[at].name for at, second in seconds.items() if second)
    whole = dict(guesses)
    for at, second in seconds.items():
        name = guesses[at].name
        if second and parted[name] > max(2, uses[name] / 2) and "stop" in guesses[at].signs:
            end = second.end()
            whole[at] = _Candidate(rows[at].text[: end - 1], end, _signs_of(rows[at], end))
    return whole


def _by_type(rows: Sequence[SourceLine], styled: Candidates) -> Candidates:
    """The names that are set apart by type, if enough recur to show that they are speakers."""
    uses = Counter(candidate.name for candidate in styled.values())
    fewest = 1 if len(rows) < SHORT else 3
    sure = {at: candidate for at, candidate in styled.items() if uses[candidate.name] >= fewest}
    if len(sure) < 2 or len(sure) < FEWEST / 2 * len(_span(sure, len(rows))):
        return {}
    placing = _signs(rows, sure)[0] & {"flush", "indented"}
    return {at: one for at, one in styled.items() if at in sure or placing <= one.signs}


def _by_letters(rows: Sequence[SourceLine], guesses: Candidates) -> Candidates:
    if guesses and 2 * sum(row.text.isupper() and len(row.text) > 25 for row in rows) > len(rows):
        guesses = {at: guess for at, guess in guesses.items() if "bare" not in guess.signs}
    uses, short = Counter(guess.name for guess in guesses.values()), len(rows) < SHORT
    sure = {
        at: guess
        for at, guess in guesses.items()
        if uses[guess.name] > 2 or (short and (guess.plain or ("colon" in guess.signs and not at)))
    }
    capitals = 3 * sum(guess.name.isupper() for guess in sure.values()) >= len(sure)
    if capitals:
        sure = {at: guess for at, guess in sure.items() if guess.name.isupper()}
    names = {guess.name for guess in sure.values()}
    if len(sure) < max(FEWEST * len(_span(sure, len(rows))), 1) or (
        len(names) < 2 and 0 not in sure
    ):
        return {}
    usual, telling = _signs(rows, sure)
    unstopped = sum("bare" in guess.signs for guess in sure.values()) / len(sure)
    found: Candidates = {}
    for at, guess in guesses.items():
        known = guess.name in names
        answers = at - 1 in found and "alone" in found[at - 1].signs
        if guess.name.isupper():
            named = (
                guess.plain
                or (known and unstopped > 0.05)
                or (unstopped > 0.6 and len(guess.name) > 3)
            )
        elif capitals:  # First Witch, among MACBETH and BANQUO.
            role = _ROLE.search(guess.name) or (telling and uses[guess.name] > 2)
            named = bool(role) and usual - {"bare"} <= guess.signs and not answers
        else:
            likely = known or telling or (_ROLE.search(guess.name) and usual <= guess.signs)
            named = bool(likely) and telling <= guess.signs and not answers
        if named:
            found[at] = guess
    return found


def _span(sure: Candidates, total: int) -> range:
    """The rows among which most names stand, so that a long introduction does not dilute them."""
    places = list(sure)
    if len(places) < SHORT:
        return range(total)
    return range(places[len(places) // 50], places[-1 - len(places) // 50])


def _with_speeches(rows: Sequence[SourceLine], found: Candidates) -> dict[int, int]:
    """Where each name ends, less those that stand alone as titles and lists of persons do."""
    inline = Counter(one.name for one in found.values() if "alone" not in one.signs)
    uses = Counter(one.name for one in found.values())
    always_inline = inline.total() > max(0.8 * len(found), SHORT)
    prefixes = {}
    for at, one in found.items():
        rest = rows[at].text[one.end :].lstrip()
        if uses[one.name] < 4 and ((len(rest) > 12 and rest.isupper()) or ENTRANCE.match(rest)):
            continue
        if "alone" in one.signs and not inline[one.name]:
            following = rows[at + 1] if at + 1 < len(rows) else SourceLine("")
            speechless = at + 1 in found or bool(ENTRANCE.match(following.text))
            if (always_inline and following.spaced) or (speechless and uses[one.name] < 3):
                continue
        prefixes[at] = one.end
    return prefixes


def _styled(row: SourceLine) -> _Candidate | None:
    """The words that open a row in a type of their own, unless they just begin a sentence."""
    printed = row.text[: row.name_end]
    name = printed.strip(" .:,")
    if (
        not name
        or len(name.split()) > 6
        or name[0] in "[("
        or name[-1] in "?!"
        or _is_staging(row.text)
    ):
        return None
    common = (
        name.lower() in function_words() and name.lower() not in _CHORUSES and printed != row.text
    )
    if not printed.endswith((".", ":")) and (
        common or re.match(r" ?[a-z,;]", row.text[row.name_end :])
    ):
        return None
    if row.italic and APART.fullmatch(row.text):
        return None
    return _Candidate(name, row.name_end, _signs_of(row, row.name_end))


def _is_staging(text: str) -> bool:
    return bool(
        ENTRANCE.match(text) or SOUND.fullmatch(text) or NOISE.match(text) or LABEL.fullmatch(text)
    )


def _guess(row: SourceLine, match: re.Match[str]) -> _Candidate:
    signs = _signs_of(row, match.end())
    name = match["capitals"] or match["titled"]
    return _Candidate(name, match.end(), signs if match["bare"] is None else signs | {"bare"})


def _signs_of(row: SourceLine, end: int) -> frozenset[str]:
    """How a name that ends there is printed."""
    rest, last = row.text[end:], row.text[end - 1]
    marks = rest[:1] == "\t", last == ":", last == "."
    return _named_signs(row.spaced, row.indent > 0, not row.indent, not rest.strip(), *marks)


@cache
def _named_signs(*flags: bool) -> frozenset[str]:
    return frozenset(compress("spaced indented flush alone tab colon stop".split(), flags))


def _signs(rows: Sequence[SourceLine], sure: Candidates) -> tuple[set[str], set[str]]:
    """The signs that nearly all the recurring names have; and of those, any that other lines lack.

    A name that has the second need not recur, and a No. or Sir. without them is dialogue.
    """
    counts = Counter(sign for guess in sure.values() for sign in guess.signs)
    usual = {sign for sign, count in counts.items() if count >= 0.9 * len(sure)}
    others = [
        rows[at]
        for at in _span(sure, len(rows))
        if at not in sure and rows[at].text[0] not in f"[{OPEN}"
    ]
    indented = sum(row.indent > 0 for row in others)
    elsewhere = {"spaced": sum(row.spaced for row in others), "indented": indented, "alone": 0}
    elsewhere |= {"flush": len(others) - indented, "colon": 0, "tab": 0}
    rare = usual & {sign for sign, count in elsewhere.items() if count <= 0.25 * len(others)}
    return usual, rare and rare | usual & {"stop"}
