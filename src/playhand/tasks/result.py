"""What every task's result carries."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from playhand.version import __version__

UNWRITTEN = {"unwritten": True}
"""Marks a field of a result that serves its views, and is left out of its JSON."""


@dataclass(frozen=True)
class Provenance:
    """Enough to repeat a run."""

    version: str
    settings: dict[str, object]
    seed: int | None
    hashes: dict[str, str]
    """The SHA-256 of each text, and of the reference table where it was used."""


@dataclass(frozen=True, kw_only=True)
class Result:
    notes: list[str]
    provenance: Provenance

    @property
    def task(self) -> str:
        return type(self).__module__.rpartition(".")[2]

    def _repr_html_(self) -> str:
        """A notebook shows this in place of the fields."""
        from playhand.report.documents import cell

        return cell(self)


def provenance(
    settings: Mapping[str, object], hashes: Iterable[tuple[str, str]] = (), seed: int | None = None
) -> Provenance:
    return Provenance(__version__, dict(settings), seed, dict(hashes))
