"""The command line: arguments in, a task's result out."""

import gc
import io
import os
import sys

from playhand.cli import commands, habits, methods, surveys
from playhand.cli.output import show_progress, tell
from playhand.cli.shared import app
from playhand.errors import PlayhandError
from playhand.progress import tracker

__all__ = ["app", "commands", "habits", "main", "methods", "surveys"]


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    gc.set_threshold(100_000)  # A play is many small objects, and none is garbage.
    tracker.set(show_progress)
    try:
        app()
    except PlayhandError as error:
        tell(f"Error: {error}")
        sys.exit(1)
    except BrokenPipeError:  # The reader, such as `head`, has all that it wants.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
