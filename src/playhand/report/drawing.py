"""Saving a figure for a page or a journal."""

import io
import threading
from importlib import import_module

import matplotlib as mpl

from playhand.report.page import Drawing

DOTS_PER_INCH = 300
_DRAWING = threading.Lock()
"""Matplotlib's settings are the same for every thread."""
_UNDATED = {
    "svg": dict.fromkeys(["Date", "Creator", "Format", "Type"]),
    "pdf": {"CreationDate": None},
    "png": {},
}


def saved(drawing: Drawing, format: str) -> bytes:
    """The same bytes on every run, with the lettering kept as text."""
    module, name = drawing.function.split(".")
    draw, file = getattr(import_module(f"playhand.report.figures.{module}"), name), io.BytesIO()
    with (
        _DRAWING,
        mpl.rc_context(
            {
                "svg.hashsalt": "playhand",
                "svg.fonttype": "none",
                "pdf.fonttype": 42,
                "text.parse_math": False,
            }
        ),
    ):
        draw(drawing.subject).savefig(
            file, format=format, dpi=DOTS_PER_INCH, metadata=_UNDATED[format]
        )
    return file.getvalue()
