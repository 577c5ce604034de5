"""The reading page, to which every reference in a result leads."""

from contextlib import suppress
from functools import partial
from typing import Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from playhand.attribution.subject import Subject, open_subject
from playhand.commands.shared.options import open_corpus
from playhand.core.doubts import collected_warnings
from playhand.core.errors import PlayhandError, RequestError
from playhand.corpus.corpus import Corpus
from playhand.corpus.passages import FEWEST_WORDS
from playhand.features.source import Source
from playhand.indexing.store import BOOK_KEY
from playhand.report.places import Collated, Linked
from playhand.texts import Passage, Text
from playhand.texts.references import line_ranges, word_run, word_runs
from playhand.web import uploads
from playhand.web.asking import Query, address
from playhand.web.books import BookExcerpt, find_book
from playhand.web.excerpts import Excerpt
from playhand.web.glossary import terms_in
from playhand.web.wording import for_a_form

SIDES = ("", "2")
"""What ends the name of each value in the address, for the first text and for one beside it."""
CARRIED = ("corpus", "candidates", "date", "method")
"""What a passage that is tested from here keeps of the question that led to it."""
LONGEST_SAID = 300
pages = Blueprint("reading", __name__)


def link(query: Query, cell: Linked, carried: Query) -> str:
    """The address to which a cell leads, in the answer to a question."""
    texts = [text for text in query.getlist("text") if text.strip()]
    names = [texts[text] if isinstance(text, int) else text for _, text, *_ in cell.places]
    if isinstance(cell, Collated):
        return address("compare", Query([("text", name) for name in names]))
    values = list(carried.items(multi=True))
    for side, name, (part, text, direction, said) in zip(SIDES, names, cell.places, strict=False):
        within = query.get("part", "") if text == 0 else ""
        given = {"text": name, "part": part, "direction": direction, "within": within, "said": said}
        values += [(key + side, value) for key, value in given.items() if value]
    return address("read", Query(values))


@pages.get("/read")
def read() -> ResponseReturnValue:
    query = Query(request.args)
    try:
        with uploads.only(), collected_warnings() as warnings:
            corpus = open_corpus(uploads.path_of(query.get("corpus", "")), "regular")
            sides = [side for side in SIDES if query.get(f"text{side}", "").strip()]
            panes = [_pane(query, side, corpus) for side in sides]
    except PlayhandError as error:
        return render_template("read.html", query=query, error=for_a_form(str(error))), 400
    return render_template(
        "read.html",
        query=query,
        panes=panes,
        terms=terms_in("read", " ".join(note for pane in panes for note in pane["notes"])),
        warnings=map(for_a_form, warnings),
        collation=_collation(panes, bool(query.get("editions"))),
    )


def _pane(query: Query, side: str, corpus: Corpus) -> dict[str, Any]:
    """One text of the page, with all that can be done from it."""
    name = query[f"text{side}"].strip()
    if name.startswith(BOOK_KEY):
        return _book_pane(query, side, name)
    subject = _subject(name, corpus)
    text, notes = subject.source.text, subject.notes
    try:
        marked = _marked(subject.source, query.get(f"part{side}"), query.get(f"within{side}"))
    except RequestError as error:
        marked = Passage("", ())
        notes = [for_a_form(str(error)), *notes]
    at, direction = query.get(f"at{side}", type=int), query.get(f"direction{side}", "")
    excerpt = Excerpt.of(text, marked, at, direction)
    carried = Query([(key, value) for key in CARRIED for value in query.getlist(key)])
    asking = partial(address, query=carried, text=name)
    shown = marked or Passage("", (excerpt.span,))
    mine = {work.edition.key for work in corpus.user_works}
    return {
        "name": name,
        "title": text.title,
        "works": subject.contains[:1],
        "marked": marked,
        "said": query.get(f"said{side}", "")[:LONGEST_SAID] if at is None else "",
        "lines": line_ranges(marked, text.refs),
        "missing": bool(query.get(f"part{side}")) and not marked,
        "excerpt": excerpt,
        "start": shown.start,
        "testable": len(shown) >= FEWEST_WORDS and subject.source.key not in mine,
        "scenes": text.scenes,
        "notes": notes,
        "turn": partial(_turned, query, side),
        "ask": partial(asking, part=word_runs(shown.spans)),
        "editions": [
            (label, asking("read", part=marked.ref, text2=key, part2=_shared_part(text, shown)))
            for label, key in _other_editions(subject)
        ],
    }


def _book_pane(query: Query, side: str, key: str) -> dict[str, Any]:
    book = find_book(key)
    entry, part = book.entry, query.get(f"part{side}", "")
    marked = word_run(part, entry.words, entry.title) or Passage("", ())
    return {
        "name": key,
        "title": f"{entry.title} ({entry.author}, {entry.date or 'undated'})",
        "works": [],
        "missing": False,
        "excerpt": BookExcerpt.of(book, marked, query.get(f"at{side}", type=int)),
        "notes": ["This is one of your added books, as it was indexed."],
        "turn": partial(_turned, query, side),
    }


def _turned(query: Query, side: str, word: int) -> str:
    """The address of the same page, with one of its texts shown from another word."""
    return address("read", query, **{f"at{side}": str(word + 1)})


def _subject(name: str, corpus: Corpus) -> Subject:
    """An upload, a text of the user's corpus, or an edition in the catalogue."""
    for work in corpus.user_works:
        if name in (work.edition.key, work.id, work.title):
            return Subject(Source(work.edition, corpus), None, [], None)
    return open_subject(uploads.path_of(name) or name, corpus)


def _marked(source: Source, part: str | None, within: str | None) -> Passage:
    """The words of a part that lie within another. With neither, no word is marked."""
    if not (part or within):
        return Passage("", ())
    passage = source.whole if part == "whole" else source.part(part or within)
    if part and within:
        with suppress(RequestError):
            limits = source.part(within).spans
            spans = [span for limit in limits for span in passage.within("", *limit).spans]
            passage = Passage.of(word_runs(spans), spans) or passage
    return passage


def _other_editions(subject: Subject) -> list[tuple[str, str]]:
    """The name and key of each other edition of the same work."""
    editions = [edition for work in subject.contains[:1] for edition in work.editions]
    return [(edition.name, edition.key) for edition in editions if edition != subject.edition]


def _shared_part(text: Text, passage: Passage) -> str:
    """A passage as another edition knows it: by standard lines, or else by scenes."""
    if text.standard_lines:
        return line_ranges(passage, text.refs)
    return ",".join(dict.fromkeys(s.ref for s in text.scenes if passage.within(*s)))


def _collation(panes: list[dict[str, Any]], are_editions: bool) -> str:
    """The address of the collation at this place, if the page has two editions of one work."""
    works = [pane["works"] for pane in panes]
    is_one_work = bool(works) and bool(works[0]) and works[0] == works[-1]
    if len({pane["name"] for pane in panes}) < 2 or not (are_editions or is_one_work):
        return ""
    texts = Query([("text", pane["name"]) for pane in panes])
    return f"{address('compare', texts)}#word={panes[0]['start']}"
