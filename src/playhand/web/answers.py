"""The page of each tool: its form, its progress, its result and its downloads."""

import io
import re
from collections.abc import Sequence
from concurrent.futures import wait
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from flask import Blueprint, abort, current_app, redirect, render_template, request, send_file
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from playhand.core.errors import PlayhandError
from playhand.report.citing import sentence, settings
from playhand.report.documents import body
from playhand.report.page import Page
from playhand.report.places import Linked, Place
from playhand.report.result import Result
from playhand.report.writers import FIGURES, formats_of, written
from playhand.web import reading
from playhand.web.asking import Query, Question, address, filled_in
from playhand.web.glossary import Term, terms_of
from playhand.web.jobs import Jobs
from playhand.web.tools import Tool, tools
from playhand.web.wording import for_a_form

PATIENCE = 2.0
"""Seconds for which a browser is kept waiting before it is shown the progress."""
MOST_FOLDED = 1000
"""Rows of a folded table. A whole play may have 40,000 rare parallels."""
THE_REST = "Ask about a part of the text for the rest, or download the Report."
DOWNLOADS = {
    "html": ("Report", "html"),
    "xlsx": ("Excel", "xlsx"),
    "csv": ("CSV", "csv"),
    "docx": ("Word", "docx"),
    "tei": ("TEI", "xml"),
    "json": ("JSON", "json"),
    "apparatus": ("Apparatus", "txt"),
    "stylo": ("Table for stylo", "txt"),
    **{format: (format.upper(), format) for format in FIGURES},
}
pages = Blueprint("answers", __name__)


class Answer(NamedTuple):
    result: Result
    page: Page
    warnings: Sequence[str]
    body: Markup
    """All that follows the opening of the lead."""
    terms: list[Term]


def jobs() -> Jobs[Answer]:
    queue: Jobs[Answer] = current_app.extensions["jobs"]
    return queue


@pages.post("/<name>")
def ask(name: str) -> ResponseReturnValue:
    """With `form`, what was typed goes to the full form, and nothing is run."""
    query = filled_in(_tool(name), request.form, request.files)
    return redirect(address(name, query, form=request.form.get("form", "")), 303)


@pages.get("/<name>")
def show(name: str) -> ResponseReturnValue:
    tool, query = _tool(name), Query(request.args)
    format, figure = query.pop("format", None), query.pop("figure", None)
    render = partial(render_template, tool=tool, query=query)
    form = partial(render, "tool.html", terms=terms_of(tool))
    cancelled = query.pop("cancelled", None)
    if cancelled or query.pop("form", None) or not request.args:
        return form(cancelled=cancelled)
    try:
        question = Question.of(tool, query)
        job = jobs().start(question, partial(_answered, question, tool, query))
        browsing = not format and "text/html" in request.headers.get("Accept", "")
        if not wait([job.future], PATIENCE if browsing else None).done:
            return render("waiting.html"), 202
        if job.future.exception():
            jobs().drop(question)
        answer = job.future.result()
        if format:
            return _download(answer, format, figure)
    except PlayhandError as error:
        return form(error=for_a_form(str(error), tool)), 400
    return render("result.html", command=question.command, **_shown(answer, tool, query))


@pages.get("/<name>/progress")
def progress(name: str) -> ResponseReturnValue:
    job = jobs().find(Question.of(_tool(name), request.args))
    done = not job or bool(wait([job.future], 0.4).done)
    return {"done": done, "stages": list(job.stages) if job else []}


@pages.post("/<name>/cancel")
def cancel(name: str) -> ResponseReturnValue:
    jobs().drop(Question.of(_tool(name), request.args))
    return redirect(address(name, request.args, cancelled="yes"), 303)


def _tool(name: str) -> Tool:
    return tools().get(name) or abort(404, "The workbench has no such page.")


def _answered(question: Question, tool: Tool, query: Query) -> Answer:
    result, plain = question.answer(), partial(for_a_form, tool=tool)
    shown = replace(
        result, notes=list(map(plain, result.notes)), warnings=list(map(plain, result.warnings))
    )
    page = shown.page()
    tables, folded = (
        [replace(table, caption=plain(table.caption)) for table in some]
        for some in (page.tables, [table.cut(MOST_FOLDED, THE_REST) for table in page.folded])
    )
    link = partial(reading.link, query, carried=_carried(tool, query))
    page = replace(page, lead=list(map(plain, page.lead)), tables=tables, folded=folded, link=link)
    rest = body(replace(page, lead=page.lead[1:]), replace(shown, warnings=()))
    return Answer(result, page, shown.warnings, rest, terms_of(tool, page, shown.notes))


def _carried(tool: Tool, query: Query) -> Query:
    """What the reading page keeps of a question. A search's years, say, are no passage's date."""
    if tool.form.menu == "Editions":
        return Query({"editions": "on"})
    names = reading.CARRIED if tool.form.menu == "Authorship" and tool.form.texts else ["corpus"]
    return Query([(name, value) for name in names for value in query.getlist(name)])


def _shown(answer: Answer, tool: Tool, query: Query) -> dict[str, Any]:
    link, formats = partial(address, tool.name, query), formats_of(answer.page)
    downloads = {
        "": [
            (name, link(format=f))
            for f, (name, _) in DOWNLOADS.items()
            if f in {*formats} - {*FIGURES}
        ]
    }
    for figure in answer.page.figures:
        downloads[figure] = [(f.upper(), link(format=f, figure=figure)) for f in FIGURES]
    return answer._asdict() | {
        "downloads": downloads,
        "sentence": sentence(answer.result, answer.page),
        "settings": settings(answer.result),
        "swatches": dict.fromkeys(s for block in answer.page.strip for s, _ in block.parts),
        "both_texts": Linked("", Place(text=0), Place(text=1)),
    }


def _download(answer: Answer, format: str, figure: str | None) -> ResponseReturnValue:
    content = written(answer.result, format, figure=figure)
    name = "-".join(re.findall(r"\w+", f"{answer.page.title[:80]} {figure or ''}".lower()))
    # Excel takes a file for UTF-8 only if it opens with a byte order mark.
    encoding = "utf-8-sig" if format == "csv" else "utf-8"
    file = io.BytesIO(content if isinstance(content, bytes) else content.encode(encoding))
    extension = DOWNLOADS[format][1] if format in DOWNLOADS else "txt"
    return send_file(file, as_attachment=True, download_name=f"{name}.{extension}")
