"""What a reader sees of a result, before it is given a format."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from playhand.report.places import Linked

if TYPE_CHECKING:
    from matplotlib.figure import Figure


T = TypeVar("T")


@dataclass(frozen=True)
class Rows(Sequence[list[str]], Generic[T]):
    """The rows of a very long table, each made only if it is shown."""

    row_of: Callable[[T], list[str]]
    items: Sequence[T]

    def __len__(self) -> int:
        return len(self.items)

    def __getitem__(self, at: Any) -> Any:
        found = self.items[at]
        return Rows(self.row_of, found) if isinstance(at, slice) else self.row_of(found)


@dataclass(frozen=True)
class Table:
    title: str
    columns: list[str]
    """A heading that starts with > marks a column of figures, to be set to the right."""
    rows: Sequence[list[str]]
    """A cell that is `Linked` leads to its lines, in the workbench."""
    caption: str = ""

    def cut(self, most: int, rest: str = "JSON has them all.") -> "Table":
        """The table's first rows, with a caption that says so, and where the rest are."""
        if len(self.rows) <= most:
            return self
        caption = f"{self.caption} These are the first {most:,} of {len(self.rows):,}. {rest}"
        return replace(self, rows=self.rows[:most], caption=caption.strip())


class Drawing(NamedTuple):
    """A figure that is drawn, and Matplotlib loaded, only if it is wanted."""

    description: str
    """What the figure shows, for those who cannot see it."""
    draw: Callable[[], "Figure"]


class Swatch(NamedTuple):
    """An author or a hand with no name, as the strip of hands and the figures show him."""

    name: str
    initials: str
    colour: str


class Block(NamedTuple):
    """A stretch of a play, in the workbench's strip of hands."""

    cell: Linked
    said: str
    parts: list[tuple[Swatch, int]]
    """Each hand in it in turn, with its words."""


@dataclass(frozen=True)
class Page:
    title: str
    records: Iterable[dict[str, Any]]
    """The main table in full, for a spreadsheet."""
    lead: list[str] = field(default_factory=list)
    """Paragraphs, of which the first answers the title."""
    tables: list[Table] = field(default_factory=list)
    folded: list[Table] = field(default_factory=list)
    """Long tables, which a web page opens at a click and the terminal leaves out."""
    figures: Mapping[str, Drawing] = field(default_factory=dict)
    plain: str | None = None
    """Text that the terminal shows as it is, in place of the tables."""
    listing: Callable[["Screen"], str] | None = None
    """Lines that the terminal shows before the tables, too many to be set as one."""
    listed: list[Table] = field(default_factory=list)
    """The listing as tables, for a page or a document."""
    body: Callable[["Page"], str] | None = None
    """The HTML under the title, if it is more than the lead, the figures and the tables."""
    assets: tuple[str, ...] = ()
    """The files in `static` which that needs."""
    formats: Mapping[str, Callable[[], str | bytes]] = field(default_factory=dict)
    """Formats that only this result has, or that it writes in its own way."""
    strip: Sequence[Block] = ()
    finding: str = ""
    """What was found and how surely, to end the sentence to cite, if not the lead's opening."""
    subject: str = ""
    """The text and lines to cite, if not as they were asked for."""
    link: Callable[[Linked], str] | None = None
    """Gives the address to which a cell leads. Only the workbench has one."""


class Screen(NamedTuple):
    width: int = 100
    colour: bool = False


def printable(text: str) -> str:
    """Text without the control characters, as a file's name may have, that a terminal obeys."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]", "?", text)


def several(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def in_words(names: Sequence[str]) -> str:
    """A list as in "Kyd, Peele and Greene"."""
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def without(row: object, *names: str) -> dict[str, Any]:
    """A row's fields as a record, less some."""
    return {name: value for name, value in vars(row).items() if name not in names}


def percent(share: float | None, places: int = 0) -> str:
    return "–" if share is None else f"{share:.{places}%}"


def odds(share: float | None) -> str:
    """A share in plain words, and never rounded up to certainty."""
    if share is None:
        return "–"
    return "over 99 times in 100" if share > 0.99 else f"{100 * share:.0f} times in 100"


def chance(probability: float) -> str:
    """A probability that is never rounded up to certainty."""
    return ">99%" if probability > 0.99 else percent(probability)
