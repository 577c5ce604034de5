"""Editing in the collation page: starting an edition, deciding, undoing and downloading."""

import io
import re
from functools import lru_cache
from typing import Any

from flask import Blueprint, current_app, redirect, render_template, request, send_file
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from playhand.collation.collation import Collation
from playhand.collation.kinds import SUBSTANTIVE
from playhand.collation.witness import Witness
from playhand.commands.edit import edit
from playhand.core.errors import PlayhandError, RequestError
from playhand.editing import editor
from playhand.editing.apparatus import meets
from playhand.editing.decisions import KINDS, Decision
from playhand.editing.edition import Edition
from playhand.editing.file import MOST_WITNESSES
from playhand.report.editions.parallel import parallel
from playhand.report.page import Page
from playhand.report.writers import written
from playhand.texts import Span
from playhand.web import choices, editions, uploads
from playhand.web.asking import unplaced
from playhand.web.glossary import terms_in
from playhand.web.wording import for_a_form

DOWNLOADS = {
    "docx": ("Word", "docx"),
    "tex": ("LaTeX", "tex"),
    "tei": ("TEI", "xml"),
    "html": ("HTML", "html"),
    "toml": ("The edition file", "toml"),
}
pages = Blueprint("editing", __name__, url_prefix="/edition")


def desk() -> editions.Desk:
    found: editions.Desk = current_app.extensions["desk"]
    return found


@pages.post("")
def start() -> ResponseReturnValue:
    """A new edition of some texts, or one from a file that was made elsewhere."""
    if sent := request.files.getlist("files"):
        key = editions.take_in({file.filename: file.read() for file in sent if file.filename})
        return redirect(f"/edition/{key}", 303)
    texts, sigla = request.form.getlist("text"), request.form.getlist("siglum")
    base = request.form.get("base", 0, type=int)
    if not 2 <= len(texts) == len(sigla) <= MOST_WITNESSES or not 0 <= base < len(texts):
        raise RequestError("An edition needs two texts or more. Start it from their collation.")
    for listed in (texts, sigla):
        listed.insert(0, listed.pop(base))
    return redirect(f"/edition/{editions.begin(texts, sigla)}", 303)


@pages.get("/<key>")
def show(key: str) -> ResponseReturnValue:
    if format := request.args.get("format"):
        return _download(key, format)
    with desk().opened(key) as edition:
        witnesses = dict.fromkeys([edition.base, *edition.witnesses.values()])
    body = _collation(tuple(witnesses))
    return render_template(
        "edition.html",
        edition=edition,
        texts=choices.texts_name(edition),
        body=body,
        downloads=DOWNLOADS,
        terms=terms_in("edition", ""),
    )


@pages.get("/<key>/line")
def line(key: str) -> ResponseReturnValue:
    with desk().opened(key) as edition:
        return _state(edition)


@pages.post("/<key>/line")
def decide(key: str) -> ResponseReturnValue:
    """One decision or undoing. It applies to the file as it now is, whichever window changed it."""
    with desk().opened(key) as edition:
        try:
            return _state(desk().keep(_decided(edition)))
        except PlayhandError as error:
            return _state(edition, for_a_form(str(error))), 409


@lru_cache(maxsize=editions.MOST_OPEN)
def _collation(witnesses: tuple[Witness, ...]) -> Markup:
    return Markup(parallel(Collation(list(witnesses), None, None, 0.5), None, Page("", [])))


def _decided(edition: Edition) -> Edition:
    form = request.form
    if form.get("texts") != choices.texts_name(edition):
        raise RequestError(
            "The edition's texts have been changed since this page opened. Reload it."
        )
    if form.get("undo"):
        return editor.undo(edition, _number(edition, form["undo"]))
    if not (span := _span(edition, form.get("span", ""))):
        raise RequestError("Choose some words first.")
    typed: dict[str, Any] = {
        name: form[name].strip() for name in ("adopt", "kind", "note", "emend") if name in form
    }
    decision = Decision(source=form.get("source", "").strip() or None, omit="omit" in form, **typed)
    replacing = _number(edition, form["replacing"]) if form.get("replacing") else None
    return editor.record_at(edition, decision, span, replacing)


def _number(edition: Edition, name: str) -> int:
    names = list(map(choices.name_of, edition.file.decisions))
    if name not in names:
        raise RequestError(
            "That decision was changed in another window. This is how the line now stands."
        )
    return len(names) - names[::-1].index(name)


def _span(edition: Edition, typed: str) -> Span | None:
    if not (ends := re.fullmatch("([0-9]{1,9}) ([0-9]{1,9})", typed)):
        return None
    start, stop = int(ends[1]), int(ends[2])
    return (start, stop) if start <= stop <= len(edition.tokens) else None


def _state(edition: Edition, error: str = "") -> dict[str, Any]:
    """The panel for one row of the collation, and every decision."""
    window, picked = (_span(edition, request.args.get(name, "")) for name in ("row", "picked"))
    decided = list(choices.decided(edition))
    shown: dict[str, Any] = {"decided": decided, "error": error, "picked": picked}
    if window:
        offered = choices.choices_at(edition, window, picked)
        spans = [window, *(choice.span for choice in offered)]
        shown |= {
            "ref": choices.ref_of(edition, window),
            "words": choices.words_at(edition, window),
            "choices": offered,
            "here": [d for d in decided if d.span and (d.span in spans or meets(d.span, window))],
            "kinds": {kind: choices.kind_name(kind) for kind in KINDS},
            "substantive": SUBSTANTIVE,
        }
    return {
        "panel": render_template("choices.html", **shown),
        "decisions": render_template("decisions.html", decided=decided),
    }


def _download(key: str, format: str) -> ResponseReturnValue:
    if format not in DOWNLOADS:
        raise RequestError(
            f"An edition can be saved as {', '.join(DOWNLOADS)}, and not as {format}."
        )
    path = editions.path_of(key)
    if format == "toml":  # Even one that no longer opens.
        content: str | bytes = path.read_bytes()
    else:
        with uploads.only(path.parent):
            content = written(unplaced(edit(path)), format)
    name = "-".join(re.findall(r"\w+", f"{editions.title_of(key)[:80]} edition".lower()))
    file = io.BytesIO(content if isinstance(content, bytes) else content.encode())
    return send_file(file, as_attachment=True, download_name=f"{name}.{DOWNLOADS[format][1]}")
