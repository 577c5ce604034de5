"""Saving a figure for a page or a journal."""

import io
import threading
from typing import Any

import matplotlib as mpl
from markupsafe import Markup
from matplotlib.figure import Figure

from playhand.report.figures.canvas import Canvas, Hotspot
from playhand.report.page import Drawing

DOTS_PER_INCH = 300
_DRAWING = threading.Lock()
"""Matplotlib's settings are the same for every thread."""
_STYLE: dict[Any, Any] = {
    "axes.spines.right": False,
    "axes.spines.top": False,
    "figure.constrained_layout.use": True,
    "legend.frameon": False,
    "pdf.fonttype": 42,
    "svg.fonttype": "none",
    "svg.hashsalt": "playhand",
    "text.parse_math": False,
}
_UNDATED = {
    "svg": dict.fromkeys(["Date", "Creator", "Format", "Type"]),
    "pdf": {"CreationDate": None},
    "png": {},
}


def saved(drawing: Drawing, format: str) -> bytes:
    """A figure's file: the same bytes on every run, with the lettering kept as text."""
    return _drawn(drawing, format)[0]


def inline(drawing: Drawing) -> tuple[Markup, list[Hotspot]]:
    """A figure as an element of a page, and the parts of it that lead to places."""
    content, figure = _drawn(drawing, "svg")
    hotspots = list(figure.hotspots()) if isinstance(figure, Canvas) else []
    return Markup("<svg" + content.decode().partition("<svg")[2]), hotspots


def _drawn(drawing: Drawing, format: str) -> tuple[bytes, Figure]:
    file = io.BytesIO()
    with _DRAWING, mpl.rc_context(_STYLE):
        figure = drawing.draw()
        figure.savefig(file, format=format, dpi=DOTS_PER_INCH, metadata=_UNDATED[format])
    return file.getvalue(), figure
