"""The page for each kind of result."""

from importlib import import_module

from playhand.report.page import Page
from playhand.tasks.result import Result


def view(result: Result) -> Page:
    """A result of `tasks.NAME` is shown by `views.NAME`, which is loaded only now."""
    page: Page = import_module(f"{__name__}.{result.task}").page(result)
    return page
