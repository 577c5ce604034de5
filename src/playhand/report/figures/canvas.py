"""An empty figure to draw on, and the parts of it that lead to places in texts."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from playhand.report.places import Linked

Point = tuple[float, float]


class Hotspot(NamedTuple):
    """A box that leads to a cell's places, in shares of the figure from its top left corner."""

    cell: Linked
    left: float
    top: float
    width: float
    height: float


class _Region(NamedTuple):
    """Some of a plot, by its data. With no `x` or no `y`, it crosses the whole figure."""

    cell: str
    axes: Axes
    x: Point | None
    y: Point | None
    margin: float = 0
    """Inches."""


class Canvas(Figure):
    """A figure whose rows, columns and points can be pressed, in the workbench."""

    def __init__(self, width: float, height: float) -> None:
        super().__init__(figsize=(width, height))
        self._regions: list[_Region] = []

    def link_rows(self, axes: Axes, cells: Iterable[str], first: float = 0, step: int = 1) -> None:
        for at, cell in enumerate(cells):
            middle = first + at * step
            self._regions.append(_Region(cell, axes, None, (middle - step / 2, middle + step / 2)))

    def link_column(self, axes: Axes, cell: str, left: float, right: float) -> None:
        self._regions.append(_Region(cell, axes, (left, right), None))

    def link_point(self, axes: Axes, cell: str, x: float, y: float, reach: float = 0.05) -> None:
        self._regions.append(_Region(cell, axes, (x, x), (y, y), reach))

    def hotspots(self) -> Iterator[Hotspot]:
        """Where each region lies, once the figure has been laid out by saving it."""
        width, height = self.get_size_inches()
        in_shares = {axes: axes.transData - self.transFigure for axes in self.axes}
        for cell, axes, x, y, margin in self._regions:
            if isinstance(cell, Linked):
                corners = list(zip(x or axes.get_xlim(), y or axes.get_ylim(), strict=True))
                xs, ys = in_shares[axes].transform(corners).T.tolist()
                left, right = sorted(xs) if x else (0, 1)
                bottom, top = sorted(ys) if y else (0, 1)
                dx, dy = margin / width, margin / height
                size = right - left + 2 * dx, top - bottom + 2 * dy
                yield Hotspot(cell, left - dx, 1 - top - dy, *size)


def blank(width: float, height: float) -> tuple[Canvas, Axes]:
    figure = Canvas(width, height)
    return figure, figure.subplots()
