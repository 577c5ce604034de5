"""Any result as a web page, a notebook's cell, a Word file or TEI."""

from markupsafe import Markup

from playhand.report.citing import sentence
from playhand.report.page import Page, Table
from playhand.report.templating import filled, word_file
from playhand.report.views import view
from playhand.tasks.result import Result


def body(page: Page, result: Result) -> Markup:
    """All that stands under the title, in the report and in the workbench alike."""
    return Markup(page.body(page)) if page.body else filled("body.html", page=page, result=result)


def html(page: Page, result: Result) -> str:
    return str(filled("report.html", page=page, body=body(page, result)))


def cell(result: Result) -> str:
    """With no style or script of its own, which would spill into the rest of a notebook."""
    page = view(result)
    return Markup("<h3>{}</h3>").format(page.title) + filled("body.html", page=page, result=result)


def docx(page: Page, result: Result) -> bytes:
    return word_file(_tabled("word/tables.xml", page, result))


def tei(page: Page, result: Result) -> str:
    return str(_tabled("tables.xml", page, result))


def _tabled(template: str, page: Page, result: Result) -> Markup:
    tables = [own for own in (*page.tables, *page.listed, *page.folded) if own.rows]
    if not tables and (records := list(page.records)):
        tables = [Table("", list(records[0]), [list(map(str, own.values())) for own in records])]
    return filled(template, page=page, result=result, tables=tables, method=sentence(result))
