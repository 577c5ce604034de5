"""Places in texts, and the words of a page that lead to them."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple, Self

from playhand.texts import Span
from playhand.texts.references import word_runs

if TYPE_CHECKING:
    from playhand.attribution.studies.parallels import Parallel


class Place(NamedTuple):
    """Some words of a text, or the whole of it."""

    part: str = ""
    """Acts, scenes, lines or words, as the option `part` takes them; or `whole`."""
    text: int | str = 0
    """Which of the command's own texts; or the title or key of an edition in its corpus."""
    direction: str = ""
    """A stage direction at that part, as printed, if it is meant and not the spoken words."""
    said: str = ""
    """What the result says of it, to stand over the text."""

    @classmethod
    def of_words(cls, start: int, stop: int, text: int | str = 0) -> "Place":
        return cls.of_spans([(start, stop)], text)

    @classmethod
    def of_spans(cls, spans: Iterable[Span], text: int | str = 0) -> "Place":
        return cls(word_runs(spans), text)

    @classmethod
    def of_reading(cls, start: int, stop: int, text: int | str) -> "Place":
        """An edition's words at a difference; or if it has none there, the word before."""
        if start < stop:
            return cls.of_words(start, stop, text)
        said = "This text has no spoken words at that place. The word beside the gap is marked."
        return cls.of_words(max(stop - 1, 0), max(stop, 1), text)._replace(said=said)

    @classmethod
    def of_unit(cls, ref: str) -> "Place":
        """A scene, an act or another unit of the command's first text, by its reference."""
        return cls(ref.partition(" (")[0])


class Linked(str):
    """A cell that leads to a place, or to two side by side. Where nothing links, it is a string."""

    places: tuple[Place, ...]

    def __new__(cls, label: str, *places: Place) -> Self:
        cell = super().__new__(cls, label)
        cell.places = places
        return cell


class Collated(Linked):
    """A cell that leads to the collation of two texts, and not to the reading page."""


def relabelled(cell: str, label: str) -> str:
    """Other words that lead where a cell does, if it leads anywhere."""
    return Linked(label, *cell.places) if isinstance(cell, Linked) else label


def unit_cell(ref: str) -> Linked:
    """A unit's reference, which leads to the unit."""
    return Linked(ref, Place.of_unit(ref))


def title_cell(title: str) -> Linked:
    """The title of a work in the corpus, which leads to its text."""
    return Linked(title, Place(text=title))


def parallel_places(parallel: "Parallel") -> list[Place]:
    """A rare parallel's words in the command's text, and in the other work."""
    there = Place.of_words(parallel.work_start, parallel.work_stop, parallel.work_key)
    return [Place.of_words(parallel.start, parallel.stop), there]


def text_cell(siglum: str, sigla: list[str]) -> str:
    """A siglum, which leads to its text unless that is lost."""
    return Linked(siglum, Place(text=sigla.index(siglum))) if siglum in sigla else siglum


def collation_cell(label: str, a: str, b: str, sigla: list[str]) -> str:
    """Words that lead to the collation of two texts, unless one is lost."""
    places = [Place(text=sigla.index(siglum)) for siglum in (a, b) if siglum in sigla]
    return Collated(label, *places) if places[1:] else label
