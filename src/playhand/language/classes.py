"""The part of speech that each word most often is, as EarlyPrint tags it."""

import gzip
import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files

from playhand.language.function_words import function_words
from playhand.language.tokens import regular_words

TABLE = "classes.json.gz"

_TAGS = {
    **{"nn": "name", "n2": "nouns", "ng": "noun's", "n": "noun", "ab": "noun/verb"},
    **{"j-vn": "adjective-ed", "j-vg": "adjective-ing", "js": "superlative", "jc": "comparative"},
    **{"jn": "national", "j": "adjective", "av-j": "manner", "av": "adverb", "uh": "interjection"},
    **{"vvi": "infinitive", "vvb": "verb", "vvn": "participle", "vvz": "verb-s", "vvg": "verb-ing"},
    **{"vv2": "verb-est", "vvd": "past", "crd": "number", "ord": "ordinal", "acp": "preposition"},
    **{"p": "pronoun", "f": "foreign", "": "other"},
}
"""The first of these that starts a NUPOS tag gives its class."""
_PLAIN = {"ye": "you", "'em": "them", "hath": "has", "doth": "does", "th'": "the"}
"""Printers and editors change these, so they count once, as words, and not again in every pair."""
_ENDINGS = {"s": "nouns", "ed": "participle", "ing": "verb-ing", "": "rare"}


def masked(words: Sequence[str]) -> list[str]:
    """The function words in one form each, and each other word as its class: the [noun] of."""
    known = _masks()
    return [known.get(word) or f"[{_guess(word)}]" for word in words]


def _guess(word: str) -> str:
    return next(name for ending, name in _ENDINGS.items() if word.endswith(ending))


@cache
def _masks() -> dict[str, str]:
    table = json.loads(gzip.decompress((files(__package__) / "data" / TABLE).read_bytes()))
    masks = {word: f"[{name}]" for name, words in table.items() for word in words.split()}
    return masks | {word: _PLAIN.get(word, word) for word in function_words()}


def learn(tagged: Iterable[tuple[str, str]]) -> bytes:
    """The table, from printed words and their tags. A word that is seen once is left out."""
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for (printed, tag), uses in Counter(tagged).items():
        if len(words := regular_words(printed)) == 1:
            votes[words[0]][next(name for t, name in _TAGS.items() if tag.startswith(t))] += uses
    classes = defaultdict(list)
    for word, own in sorted(votes.items()):
        if own.total() > 1:
            classes[own.most_common(1)[0][0]].append(word)
    table = {name: " ".join(words) for name, words in classes.items()}
    return gzip.compress(json.dumps(table).encode(), mtime=0)
