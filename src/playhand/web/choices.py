"""What an editor can choose at one line of an edition, and what has been decided."""

import hashlib
from collections.abc import Iterator
from typing import NamedTuple

from playhand.collation.kinds import DiffKind
from playhand.editing.apparatus import EditionEntry, EditionReading, meets
from playhand.editing.decisions import Decision
from playhand.editing.edition import Edition
from playhand.editing.tokens import edges, quotation
from playhand.report.critical.proof import Proof, Run
from playhand.report.editions.labels import label, shortened
from playhand.texts import Span


class Decided(NamedTuple):
    number: int
    name: str
    """What stands for it in a request. Its number changes as others are undone, but this stays."""
    ref: str
    said: str
    span: Span | None
    """Pieces of the base, unless it is lost."""


class Offer(NamedTuple):
    """A reading that the edition has, or could have."""

    words: str
    sigla: list[str]
    printed: bool
    adopt: str
    """The witness from which to adopt it; empty if it is the base's own."""


class Choice(NamedTuple):
    """Some words of the edition, with all that can be done there."""

    span: Span
    entry: list[Run]
    """As the apparatus prints it. Empty for words that have no entry."""
    kinds: list[DiffKind]
    offers: list[Offer]
    replacing: str
    """The name of the decision that has already changed just these words, if any."""


def name_of(decision: Decision) -> str:
    return hashlib.sha256(repr(decision.given).encode()).hexdigest()[:16]


def texts_name(edition: Edition) -> str:
    """What tells whether a page still has the edition's texts, and so counts their pieces alike."""
    digests = [witness.digest for witness in edition.witnesses.values()]
    return hashlib.sha256(repr(digests).encode()).hexdigest()[:16]


def decided(edition: Edition) -> Iterator[Decided]:
    for at, decision in enumerate(edition.file.decisions):
        said, span, ref = _said(decision), None, decision.line
        if at in edition.places:
            span = edition.place_in_base(at)
            ref = ref_of(edition, span)
        else:
            said = f"Not applied: {said} {edition.lost[at]}"
        yield Decided(at + 1, name_of(decision), ref, said, span)


def ref_of(edition: Edition, span: Span) -> str:
    """The edition's own line at some pieces of the base."""
    text = edition.text
    start, stop = text.span_of(span)
    return text.lines[text.line_at(min(start, stop - 1))].ref


def words_at(edition: Edition, window: Span) -> list[tuple[Span, str]]:
    """The edition's words at some pieces of the base. Those of one decision are kept together."""
    text, words = edition.text, dict[Span, str]()
    for at in range(*text.span_of(window)):
        words[text.origins[at]] = words.get(text.origins[at], "") + text.tokens[at].text
    return [(span, f"{_short(printed).rstrip()} ") for span, printed in words.items()]


def choices_at(edition: Edition, window: Span, picked: Span | None) -> list[Choice]:
    """One for each entry in a row of the collation, after one for any words that were picked."""
    entries = edition.entries_at(window)
    if not entries and window[0] == window[1]:  # An addition is cited by the word beside it.
        entries = edition.entries_at((max(window[0] - 1, 0), window[1] + 1))
    choices = [_of_entry(edition, *found) for found in entries]
    changed = [change.span for change in edition.changes if meets(change.span, window)]
    listed = {choice.span for choice in choices if choice.offers}
    others = dict.fromkeys(span for span in (picked, *changed) if span and span not in listed)
    return [*(_of_words(edition, span) for span in others), *choices]


def _of_entry(edition: Edition, span: Span, entry: EditionEntry) -> Choice:
    def offer(reading: EditionReading) -> Offer:
        sigla, is_lemma = reading.sigla, reading is entry.lemma
        adopt = "" if edition.file.base in sigla or is_lemma else sigla[0]
        return Offer(_short(reading.text), sigla or [entry.source], is_lemma, adopt)

    legible = [reading for reading in entry.readings if reading.remark != "damaged"]
    offers = list(map(offer, [entry.lemma, *legible])) if entry.readings else []
    runs = Proof(edition, []).runs(entry)
    return Choice(span, runs, entry.kinds, _in_order(edition, offers), _replacing(edition, span))


def _of_words(edition: Edition, span: Span) -> Choice:
    """Words at which the witnesses differ at most in spelling."""
    printed = quotation(edition.text.tokens[slice(*edition.text.span_of(span))])
    base = quotation(edition.tokens[slice(*span)])
    spellings: dict[str, list[str]] = {printed: [], base: []}
    for siglum, path in edition.paths.items():
        if path.closure(span) == span:
            spellings.setdefault(quotation(path.reading(span)), []).append(siglum)
    offers = [
        Offer(_short(words), sigla, words == printed, "" if words in (base, printed) else sigla[0])
        for words, sigla in spellings.items()
    ]
    return Choice(span, [], [], _in_order(edition, offers), _replacing(edition, span))


def _in_order(edition: Edition, offers: list[Offer]) -> list[Offer]:
    """In the order of the columns, so that none moves when another is chosen."""
    columns = {name: at for at, name in enumerate([*edition.paths, edition.file.base])}
    columns[edition.file.base] = -1
    return sorted(offers, key=lambda o: columns.get("".join(o.sigla[:1]), len(columns)))


def _replacing(edition: Edition, span: Span) -> str:
    changes = ("adopt", "emend", "direction", "speaker")
    placed = (edition.file.decisions[at] for at, place in edition.places.items() if place == span)
    return next((name_of(decision) for decision in placed if decision.action in changes), "")


def _said(decision: Decision) -> str:
    """A decision as a sentence."""
    at = f"“{_short(edges(decision.words)[1])}”" if decision.words else "the gap"
    match decision.action:
        case "adopt":
            reading = _short(decision.spelt or decision.reads or "")
            said = f"“{reading}” adopted for {at}" if reading else f"{at} left out"
            said += f", from {decision.adopt}."
        case "emend" | "direction" | "speaker":
            said = f"{at} emended to “{_short(getattr(decision, decision.action))}”."
        case "correct":
            said = f"{at} corrected to “{decision.correct}” in {decision.witness}."
        case "kind":
            said = f"{at} reclassed as {kind_name(str(decision.kind))}."
        case "join":
            said = f"The entries at {at} joined."
        case "align":
            said = f"{at} set against “{_short(decision.reads or '')}” in {decision.align}."
        case "omit":
            said = f"The entry at {at} left out."
        case _:
            said = f"Note on {at}:"
    return f"{said[:1].upper()}{said[1:]} {decision.note or ''}".strip()


def kind_name(kind: str) -> str:
    return label(kind, "the base", "another text")


def _short(words: str) -> str:
    return shortened(words, 14, 7, 4)
