"""A sentence to cite, and the settings that go with it."""

from pathlib import PurePath
from typing import cast

from playhand.attribution.methods.registry import METHODS, find_method
from playhand.report.page import Page, in_words
from playhand.report.result import Result

MOST_NAMED = 4
_TEXTS = ("text", "texts", "name", "a", "b")
_TABLES = ("reference table", "added books")


def sentence(result: Result, page: Page) -> str:
    """What was done, to which lines of which text and among which rivals, and what was found."""
    made = result.provenance
    said = f"{result.citation} with Playhand {made.version}"
    if subject := page.subject or _subject(result):
        said += f", in {subject}"
    if corpus := made.settings.get("corpus"):
        said += f", with the corpus {_shown('corpus', corpus)}"
    if (method := str(made.settings.get("method")).strip().lower()) in METHODS:
        said += f", by {find_method(method).description}"
    if isinstance(rivals := made.settings.get("candidates"), list) and rivals:
        said += f", with {in_words(rivals)} as the candidate{'s' if rivals[1:] else ''}"
    return f"{said}. {page.finding or ''.join(page.lead[:1])}".strip()


def settings(result: Result) -> str:
    """Every setting of a run. A method's own are named as its, since it too may have `words`."""
    given = {n: value for n, value in result.provenance.settings.items() if n not in _TEXTS}
    of_method = cast(dict[str, object], given.pop("method_settings", {}))
    given |= {f"the method's {name}": value for name, value in of_method.items()}
    given["held_out"] = getattr(result, "held_out", None)
    listed = "; ".join(
        f"{name.replace('_', ' ')}: {_shown(name, value)}"
        for name, value in given.items()
        if value not in (None, "", [], ())
    )
    return f"Settings: {listed}." if listed else ""


def method_note(result: Result, page: Page) -> str:
    """The sentence and then the settings, for a document."""
    return f"{sentence(result, page)} {settings(result)}".strip()


def _subject(result: Result) -> str:
    """The texts that were asked about, and the part. Their hashes come before a corpus's."""
    made = result.provenance
    texts = [name for name in made.hashes if name not in _TABLES]
    if made.settings.get("corpus"):
        asked = (made.options.get(name) or [] for name in _TEXTS)
        texts = texts[: sum(len(value) if isinstance(value, list) else 1 for value in asked)]
    if not texts:
        return ""
    return result.with_part(in_words(texts) if len(texts) <= MOST_NAMED else f"{len(texts)} texts")


def _shown(name: str, value: object) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(map(str, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return PurePath(str(value)).name if name in ("file", "corpus") else str(value)
