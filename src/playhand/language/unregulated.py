"""Words as they are printed, in any language that is written with spaces."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from playhand.texts import Tokens

_CHUNK = re.compile(r"([\s—–―-]*+)([^\s—–―-]+[—–―-]*)?")


def as_printed(lines: Iterable[str]) -> Tokens:
    """Only the case, the form of a letter and the kind of apostrophe are made uniform."""
    rows = []
    for index, line in enumerate(lines):
        end = 0
        for gap, chunk in _CHUNK.findall(line):
            start, printed, word, mark = _word(chunk)
            start, end = end + len(gap.encode()) + start, end + len((gap + chunk).encode())
            if word:
                rows.append((printed, word, index, mark, start))
    return Tokens.of(rows)


@lru_cache(maxsize=1 << 16)
def _word(chunk: str) -> tuple[int, str, str, str]:
    """The bytes before a chunk's word, the word as printed and folded, and its punctuation."""
    letters = [at for at, sign in enumerate(chunk) if _is_in_words(sign)]
    start, stop = (letters[0], letters[-1] + 1) if letters else (0, 0)
    word = unicodedata.normalize("NFKC", chunk[start:stop]).casefold().replace("’", "'")
    return len(chunk[:start].encode()), chunk[start:stop], word, chunk[stop:]


def _is_in_words(sign: str) -> bool:
    return unicodedata.category(sign).startswith(("L", "M", "Nd"))
