"""How often `search` finds a random phrase of five words in the work that it was taken from.

Run: python benchmarks/search.py TEXTS [SEED]
TEXTS is the folder that has Project Gutenberg's files under GITenberg.
"""

import random
import re
import sys
from itertools import starmap
from pathlib import Path

from pages import publish
from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

import playhand
from playhand.corpus.catalogue import catalogued
from playhand.corpus.corpus import CATALOGUE
from playhand.language.letters import fold, skeleton
from playhand.readers.formats import read_content

PHRASES, WORDS = 300, 5
GUTENBERG = {"duchess-of-malfi": 2232, "edward-ii": 20288, "spanish-tragedy": 6043}


def drawn(text, chance):
    """Five words in a row of one line, cut at its spaces, with no illegible letter."""
    while True:
        line = text.lines[chance.choice(text.spoken.line)].printed
        words = line.split()
        if len(words) >= WORDS:
            start = chance.randrange(len(words) - WORDS + 1)
            phrase = " ".join(words[start : start + WORDS])
            if not re.search(r"[•●◊*]|\?\S", phrase):
                return phrase


def is_found(phrase, work):
    return any(hit.work == work.title for hit in playhand.search(phrase, limit=100_000).hits)


def report(name, trials):
    missed = [
        (phrase, work.id, *rest) for phrase, work, *rest in trials if not is_found(phrase, work)
    ]
    print(f"Missed, of {name}:", *missed, sep="\n  ")
    return name, f"{len(trials) - len(missed)} of {len(trials)}"


def of_editions(editions, chance):
    chosen = sorted(chance.choices(editions, k=PHRASES), key=lambda edition: edition.key)
    return [(drawn(CATALOGUE.text(e), chance), catalogued()[e.work]) for e in chosen]


def letters(text):
    """A key for some words that ignores their division, and most of their spelling."""
    return "".join(map(skeleton, re.findall(r"[a-z'•]+", fold(text))))


def of_gutenberg(folder, chance):
    """Phrases that the early edition has too: nine tenths of the letters, and the same small words.

    The test uses neither the lexicon nor the search. It lets through some that differ in wording.
    """
    trials = []
    for name, number in GUTENBERG.items():
        work, (path,) = catalogued()[name], folder.glob(f"GITenberg/*/*/{number}.txt")
        modern, early = (
            read_content(path.read_bytes(), path.name, True),
            CATALOGUE.text(work.edition).spoken.printed,
        )
        keys = list(map(letters, early))
        whole, owner = "".join(keys), [at for at, key in enumerate(keys) for _ in key]
        for _ in range(PHRASES):
            key = letters(phrase := drawn(modern, chance))
            found = fuzz.partial_ratio_alignment(key, whole, score_cutoff=90)
            if found:
                span = slice(owner[found.dest_start], owner[found.dest_end - 1] + 1)
                if Levenshtein.distance(key, "".join(keys[span])) <= len(key) / 10:
                    trials.append((phrase, work, " ".join(early[span])))
    return trials


if __name__ == "__main__":
    chance = random.Random(int(sys.argv[2]) if sys.argv[2:] else 2)
    editions = [edition for work in catalogued().values() for edition in work.editions]
    samples = {
        "The Folger plays": of_editions([e for e in editions if e.siglum == "folger"], chance),
        "The early editions, as printed": of_editions([e for e in editions if e.year], chance),
        "Gutenberg's *Duchess of Malfi*, *Edward II* and *Spanish Tragedy*, which the catalogue "
        "has only in old spelling": of_gutenberg(Path(sys.argv[1]), chance),
    }
    publish("Search", [("Phrases from", "Found"), *starmap(report, samples.items())])
