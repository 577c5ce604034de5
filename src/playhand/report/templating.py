"""Filling the templates. Whatever is put into one is escaped, unless it is marked as markup."""

from jinja2 import Environment, PackageLoader
from markupsafe import Markup

from playhand.report.page import Drawing, printable


def filled(template: str, **values: object) -> str:
    pages = Environment(
        loader=PackageLoader("playhand.report"),
        autoescape=True,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    pages.filters["svg"] = _svg
    return printable(pages.get_template(template).render(values))


def _svg(drawing: Drawing) -> Markup:
    from playhand.report.drawing import saved

    return Markup("<svg" + saved(drawing, "svg").decode().partition("<svg")[2])
