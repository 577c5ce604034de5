"""Messages, questions and progress, which go to standard error."""

import os
import sys
from collections.abc import Iterable, Iterator
from typing import Any


def tell(message: str, end: str = "\n") -> None:
    from playhand.report.page import printable

    print(printable(message), end=end, file=sys.stderr, flush=True)


def agrees(question: str) -> bool:
    """Whether a person at a terminal says yes. A script is not asked, and goes on."""
    try:
        os.get_terminal_size(sys.stderr.fileno())  # Windows takes even NUL for a tty.
    except (OSError, ValueError):
        return True
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        return True
    tell(question, end=" [y/N] ")
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def show_progress(steps: Iterable[Any], label: str, total: int | None) -> Iterator[Any]:
    if not sys.stderr.isatty():
        tell(f"{label}...")
        yield from steps
        return
    from rich.console import Console
    from rich.progress import track

    yield from track(steps, label, total, console=Console(stderr=True), transient=True)
