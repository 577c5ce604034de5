"""Filling the templates. Whatever is put into one is escaped, unless it is marked as markup."""

import io
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from markupsafe import Markup

from playhand.report.page import Drawing, printable

if TYPE_CHECKING:
    from jinja2 import Environment

_WORD_PARTS = {
    "[Content_Types].xml": "types.xml",
    "_rels/.rels": "relationships.xml",
    "word/document.xml": "document.xml",
    "word/_rels/document.xml.rels": "document-relationships.xml",
    "word/styles.xml": "styles.xml",
}


def filled(template: str, **values: object) -> Markup:
    return Markup(printable(_pages().get_template(template).render(values)))


def word_file(body: Markup) -> bytes:
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        for name, template in _WORD_PARTS.items():
            archive.writestr(ZipInfo(name), filled(f"word/{template}", body=body), ZIP_DEFLATED)
    return file.getvalue()


@cache
def _pages() -> "Environment":
    from jinja2 import Environment, PackageLoader

    pages = Environment(
        loader=PackageLoader("playhand.report"),
        autoescape=True,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    pages.filters |= {"inline": _inline, "static": _static}
    return pages


def _inline(drawing: Drawing) -> tuple[Markup, Sequence[object]]:
    from playhand.report.drawing import inline

    return inline(drawing)


def _static(name: str) -> Markup:
    return Markup((files(__package__) / "static" / name).read_text("utf-8"))
