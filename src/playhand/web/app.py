"""The application, and the pages that run no command."""

import secrets
from collections import Counter
from functools import cache, lru_cache
from importlib import resources
from itertools import groupby
from pathlib import Path

from flask import Blueprint, Flask, redirect, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from playhand.commands.entropy import game
from playhand.commands.shared.options import open_corpus
from playhand.core.errors import PlayhandError
from playhand.corpus.corpus import CATALOGUE
from playhand.language.information import ALPHABET
from playhand.version import __version__
from playhand.web import answers, editing, editions, files, reading, uploads
from playhand.web.asking import Query, address
from playhand.web.glossary import terms_in
from playhand.web.guards import LARGEST_PASTE, LARGEST_REQUEST, guard
from playhand.web.jobs import Jobs
from playhand.web.tools import tools
from playhand.web.wording import for_a_form

pages = Blueprint("pages", __name__)


def create_app() -> Flask:
    app = Flask(__name__)
    guard(app)
    app.extensions["jobs"] = Jobs()
    app.extensions["desk"] = editions.Desk()
    styles = str(resources.files("playhand.report") / "static")
    app.register_blueprint(Blueprint("report", __name__, styles, "/static/report"))
    app.register_blueprint(pages)
    app.register_blueprint(files.pages)
    app.register_blueprint(reading.pages)
    app.register_blueprint(editing.pages)
    app.register_blueprint(answers.pages)
    app.register_error_handler(HTTPException, _refused)
    app.register_error_handler(PlayhandError, _refused)
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.globals |= {
        "tools": tools(),
        "groups": {
            key: list(group) for key, group in groupby(tools().values(), lambda t: t.form.menu)
        },
        "authors": _authors,
        "titles": _titles,
        "uploads": uploads.handles,
        "corpora": uploads.corpora,
        "address": address,
        "version": __version__,
    }
    return app


@pages.get("/")
def home() -> str:
    blurbs = " ".join(f"{tool.form.title} {tool.form.blurb}" for tool in tools().values())
    return render_template("home.html", query=Query(), terms=terms_in("", blurbs))


@pages.get("/guess")
def guess() -> ResponseReturnValue:
    """The guessing game. Its address holds the whole game, so that a class can share it."""
    text, seed = request.args.get("text", "").strip(), request.args.get("seed", type=int)
    if text and seed is None:
        return redirect(address("guess", request.args, seed=str(secrets.randbelow(10**6))))
    guesses, played = request.args.get("guesses", ""), None
    if text:
        with uploads.only():
            played = game(uploads.path_of(text) or text, seed=seed)
        for sign in guesses.replace("_", " "):
            played.guess(sign)
    signs = ALPHABET.replace(" ", "") + "_"
    return render_template(
        "guess.html", game=played, guesses=guesses, signs=signs, query=request.args
    )


def _refused(error: Exception) -> ResponseReturnValue:
    if not isinstance(error, HTTPException):
        return render_template("refused.html", error=for_a_form(str(error))), 400
    message = error.description
    if isinstance(error, RequestEntityTooLarge):
        message = (
            f"That is too large. Upload up to {LARGEST_REQUEST // 10**6} MB, in under 1,000 files, "
            f"or paste up to {LARGEST_PASTE // 10**6} MB."
        )
    return render_template("refused.html", error=message), error.code or 400


def _authors(handle: str) -> list[str]:
    """Those who can be candidates in an uploaded corpus, or else in the catalogue."""
    try:
        return _secure_authors(uploads.path_of(handle))
    except PlayhandError:
        return []  # The page says what is wrong with the corpus when the question is asked.


@lru_cache(maxsize=16)
def _secure_authors(corpus: Path | None) -> list[str]:
    with uploads.only():
        return sorted(author.name for author in open_corpus(corpus, "regular").secure_authors)


@cache
def _titles() -> list[tuple[str, str]]:
    """What to type for each edition in the catalogue, and how to describe it."""
    uses, found = Counter(work.title for work in CATALOGUE.members), []
    for work in sorted(CATALOGUE.members, key=lambda work: work.title):
        name = work.title if uses[work.title] == 1 else work.id
        found.append((name, f"{work.byline}, {work.date}"))
        found += [(f"{name}@{e.siglum}", e.title) for e in work.editions if work.editions[1:]]
    return found
