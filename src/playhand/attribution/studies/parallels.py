"""Jackson's search: a passage's rare phrases and collocations, in all the other works."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from playhand.attribution.subject import Subject
from playhand.collation.witness import Witness
from playhand.core.errors import RequestError
from playhand.corpus.corpus import CATALOGUE
from playhand.features.terms import WORDS
from playhand.indexing.corpora import word_index
from playhand.indexing.parallels import ParallelSearch, copies_among
from playhand.indexing.sharded import ShardedIndex
from playhand.texts import Passage

MOST_WORDS = 100_000
COMMONEST = 200
"""The drama's commonest words make no collocations."""
SHARED = "(shared or in doubt)"


@dataclass(frozen=True)
class LinkTally:
    name: str
    words: int
    links: int
    expected: float
    """Its share of all the links, if they fell evenly over the words searched."""
    ratio: float
    excess: float
    """The links over those expected, divided by the square root of the expected."""


@dataclass(frozen=True)
class Parallel:
    kind: str
    ref: str
    start: int
    stop: int
    text: str
    uses: int
    author: str
    work: str
    date: int
    work_ref: str
    before: str
    match: str
    after: str
    work_key: str
    """The other work's edition, as a command takes it; or an added book's key."""
    work_start: int
    work_stop: int


class RareParallels:
    """What a passage shares with few of some chosen volumes, less those that have its text."""

    def __init__(
        self,
        subject: Subject,
        passage: Passage,
        sharded: ShardedIndex,
        chosen: set[int],
        rarity: int = 5,
        longest: int = 3,
        within: int = 0,
    ) -> None:
        if len(passage) > MOST_WORDS:
            raise RequestError(
                f"{subject.source.title} has over {MOST_WORDS:,} words. Give a play, or use --part."
            )
        ids = {work.id for work in subject.contains}
        same = {at for at, work in enumerate(sharded.works) if ids & {work.id, *work.overlaps}}
        _require(chosen - same, sharded)
        self.text, self.sharded = subject.source.text, sharded
        spoken = self.text.spoken.regular
        self.left_out = sorted(same | copies_among(sharded, sharded.volumes.keys(), spoken))
        self.searched = sorted(chosen.difference(self.left_out))
        _require(self.searched, sharded)
        words = [""] * len(spoken)
        for start, stop in passage.spans:
            words[start:stop] = spoken[start:stop]
        usual = word_index(sharded.corpus).vocabulary if sharded.works else WORDS.names(CATALOGUE)
        search = ParallelSearch(sharded, self.searched, set(usual[:COMMONEST]))
        self.links, self.loose = search.parallels(words, longest, within and max(within, 2), rarity)
        self.places: list[int] = sharded.work_at(self.links.there).tolist()

    def tallies(self, by_play: bool) -> list[LinkTally]:
        """The links found and expected, by play or by author, the greatest excess first."""
        words, links, linked = Counter[str](), Counter[str](), Counter(self.places)
        for place in self.searched:
            volume = self.sharded.volumes[place]
            name = SHARED if volume.work and volume.work.disputed else volume.byline
            if by_play:
                name = f"{volume.title} ({volume.byline}, {volume.date or 'undated'})"
            words[name] += self.sharded.sizes[place]
            links[name] += linked[place]
        rate, tallies = links.total() / words.total(), []
        for name, size in words.items() if rate else ():
            found, expected = links[name], rate * size
            tallies.append(
                LinkTally(
                    name,
                    size,
                    found,
                    expected,
                    found / expected,
                    (found - expected) / expected**0.5,
                )
            )
        return sorted(tallies, key=lambda tally: -tally.excess)

    def quoted(self) -> Iterator[Parallel]:
        links, printed = self.links, Witness("", self.text).punctuated
        columns = (column.tolist() for column in (links.start, links.stop, links.uses, self.loose))
        others = self.sharded.quoted(links.there, links.there_stop)
        located = self.sharded.located(links.there, links.there_stop)
        for start, stop, uses, loose, place, other, there in zip(
            *columns, self.places, others, located, strict=True
        ):
            kind, volume = "collocation" if loose else "phrase", self.sharded.volumes[place]
            work = volume.byline, volume.title, volume.date
            words = "".join(printed[start:stop]).replace("\n", " ").strip()
            ref = self.text.refs[start]
            yield Parallel(kind, ref, start, stop, words, uses, *work, *other, *there)


def _require(searched: object, sharded: ShardedIndex) -> None:
    if not searched:
        years = [volume.date for volume in sharded.volumes.values() if volume.date]
        span = f"They run from {min(years)} to {max(years)}." if years else "They are undated."
        raise RequestError(f"No other work has that date and genre. {span}")
