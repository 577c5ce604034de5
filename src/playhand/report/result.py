"""What every command's result carries."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar

from playhand.report.page import Page
from playhand.version import __version__

UNWRITTEN = {"unwritten": True}


def unwritten() -> Any:
    """A field of a result that serves its page, and is left out of its JSON."""
    return field(repr=False, compare=False, metadata=UNWRITTEN)


def when_read(make: Callable[[Any], object]) -> Any:
    """A field of a result that is made from its other fields, and only if it is read."""
    return field(init=False, default=cached_property(make))


@dataclass(frozen=True)
class Provenance:
    """Enough to repeat a run."""

    version: str
    settings: dict[str, object]
    seed: int | None
    hashes: dict[str, str]
    """The SHA-256 of each text, and of the reference table where it was used."""
    command: str = ""
    options: dict[str, object] = field(default_factory=dict)
    """As they were given, where `settings` has what was made of them."""


def provenance(
    *hashes: Mapping[str, str], seed: int | None = None, **settings: object
) -> Provenance:
    """A run's sources, and what it made of any options. The rest are added as they were given."""
    return Provenance(
        __version__, settings, seed, {k: v for some in hashes for k, v in some.items()}
    )


@dataclass(frozen=True, kw_only=True)
class Result(ABC):
    citation: ClassVar[str] = "The data were listed"
    """How the sentence for a methods section begins."""

    notes: list[str] = field(default_factory=list)
    warnings: Sequence[str] = field(default=(), metadata=UNWRITTEN)
    """The first of the notes, if a text may have been misread. A page opens with them."""
    provenance: Provenance = field(default_factory=provenance)

    @property
    def passed(self) -> bool:
        """False if it is a test that has failed, as the command line's exit status then says."""
        return True

    def with_part(self, title: str) -> str:
        """A text's title, and then the part of it that was asked about, if any."""
        part = self.provenance.settings.get("part")
        named = " and ".join(dict.fromkeys(part)) if isinstance(part, list) else part
        return f"{title}, {named}" if named else title

    @abstractmethod
    def page(self) -> Page:
        """What a reader sees of it."""

    def _repr_html_(self) -> str:
        """A notebook shows this in place of the fields."""
        from playhand.report.documents import cell

        return cell(self)
