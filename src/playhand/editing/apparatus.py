"""The apparatus of an edition: what each witness has wherever it differs from the edited text.

The differences of several witnesses at the same words share an entry. A long one has its own, with
those of the other witnesses nested in it. So no witness has two readings for any word.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from playhand.collation.apparatus import LONGEST_JOINED
from playhand.collation.kinds import DiffKind
from playhand.editing.decisions import THIS_EDITION
from playhand.editing.paths import Path, Step
from playhand.editing.text import Change, EditedText
from playhand.editing.tokens import Token, alike, quotation
from playhand.texts import Kind, Span


@dataclass(frozen=True)
class EditionReading:
    text: str
    sigla: list[str] = field(default_factory=list)
    subst: list[str] = field(default_factory=list)
    """Those of the sigla that have it in another spelling, or with variants that have entries."""
    remark: str = ""
    """Why they have nothing here: `elsewhere`, `partly-elsewhere`, `damaged`, or no reason."""


@dataclass(frozen=True)
class EditionEntry:
    ref: str
    lines: str
    """The same without the scene, as in 42–48."""
    tag: str
    """SP for a speech prefix, and SD for a stage direction."""
    start: int
    stop: int
    """The tokens of the edited text. If there are none, `follows` is the word before the place."""
    follows: str
    occurrence: int
    """Which use of the lemma in its line is meant, or 0 if there is only one."""
    lemma: EditionReading
    source: str
    """Who proposed the lemma, if it is an emendation or no witness has it."""
    readings: list[EditionReading]
    kinds: list[DiffKind]
    note: str


def overlap(first: Span, second: Span) -> bool:
    """Whether two spans share a piece, or are the same gap, or one is a gap inside the other."""
    return first == second or (first[0] < second[1] and second[0] < first[1])


def within(inner: Span, outer: Span) -> bool:
    return overlap(inner, outer) and outer[0] <= inner[0] and inner[1] <= outer[1]


def meets(span: Span, window: Span) -> bool:
    """Whether a span overlaps a window, or is the gap at either end of it."""
    return overlap(span, window) or (span[0] == span[1] and span[0] in window)


class ApparatusBuilder:
    def __init__(self, base: list[Token], text: EditedText, changes: list[Change]) -> None:
        self._base, self._text = base, text
        self._changes = {change.span: change for change in changes}

    def entries(
        self, paths: Mapping[str, Path], joined: Sequence[Span], window: Span
    ) -> Iterator[tuple[Span, EditionEntry]]:
        """The entries about a window, each with its pieces. An outer one precedes those in it."""
        decided = sorted([*self._changes, *joined])
        window = _widened(window, paths, decided)
        around = window[0] - 1, window[1] + 1
        spans = [span for path in paths.values() for span in _listed(path, around)]
        spans, decided = ([s for s in some if meets(s, window)] for some in (spans, decided))
        return self._among(paths, spans, decided)

    def note(self, span: Span, note: str) -> EditionEntry:
        """An entry that has only a note."""
        lemma = EditionReading(quotation(self._text.tokens[slice(*self._text.span_of(span))]))
        return self._placed(span, [], lemma, "", [], [], note)

    def _among(
        self, paths: Mapping[str, Path], spans: list[Span], decided: list[Span]
    ) -> Iterator[tuple[Span, EditionEntry]]:
        """The entries for some witnesses' differences, and for the spans that the editor chose."""
        chosen = set(decided)
        for span, members in _gathered(sorted({*spans, *decided}), paths):
            start, stop = longest = max(members, key=lambda m: (m[1] - m[0], m in chosen))
            if stop - start <= LONGEST_JOINED or longest in chosen:
                outer = list(paths)
            else:
                outer = [s for s, path in paths.items() if longest in _listed(path, span)]
            inner = {siglum: path for siglum, path in paths.items() if siglum not in outer}
            if entry := self._entry(span, paths, outer):
                yield span, entry
            if inner:
                nested = [each for path in inner.values() for each in _listed(path, span)]
                yield from self._among(inner, nested, [m for m in members if m in chosen])

    def _entry(
        self, span: Span, paths: Mapping[str, Path], quoted: list[str]
    ) -> EditionEntry | None:
        """The entry in which some witnesses are quoted. Any others have entries inside it."""
        start, stop = self._text.span_of(span)
        tokens, changes = self._text.tokens[start:stop], self._changes_in(span)
        respelt = any(c.source for c in changes) and alike(tokens, self._base[slice(*span)])
        exact = respelt and len(quoted) == len(paths)
        lemma = EditionReading(quotation(tokens, exact))
        groups: list[tuple[Sequence[Token], bool, EditionReading]] = []
        differing: list[Step] = []
        for siglum, path in paths.items():
            reading = path.reading(span)
            steps = [s for s in path.at(span) if s.listed or s.kind is DiffKind.DAMAGE]
            text = quotation(reading, exact)
            if span[0] < span[1] and not reading and not steps:
                continue  # Its file has no directions, say, so it is evidence of nothing here.
            if siglum not in quoted:
                if 4 * sum(step.a1 - step.a0 for step in steps) < span[1] - span[0]:
                    _cite(lemma, siglum, text)
                continue
            differing += steps
            if text == lemma.text if exact else _has_lemma(siglum, steps, changes, reading, tokens):
                _cite(lemma, siglum, text)
                continue
            remark = _remark(steps, reading)
            for other, is_base, known in groups:
                same = (is_base and not steps) or alike(other, reading)
                if same and known.remark == remark:
                    _cite(known, siglum, text)
                    break
            else:
                groups.append((reading, not steps, EditionReading(text, [siglum], [], remark)))
        if not groups:
            return None
        sources = dict.fromkeys(c.source for c in changes if c.source and len(quoted) == len(paths))
        source = ", ".join(sources) or ("" if lemma.sigla or len(quoted) < len(paths) else None)
        if not tokens and not changes:
            lemma = EditionReading("", lemma.sigla, [], _remark(differing, tokens))
        kinds = list(dict.fromkeys(step.kind for step in differing))
        others = [token for reading, _, _ in groups for token in reading]
        readings = [reading for _, _, reading in groups]
        source = THIS_EDITION if source is None else source
        return self._placed(span, others, lemma, source, readings, kinds, "")

    def _changes_in(self, span: Span) -> list[Change]:
        start, stop = span
        return [
            change
            for place, change in self._changes.items()
            if place[0] <= stop and start <= place[1] and within(place, span)
        ]

    def _placed(
        self,
        span: Span,
        others: list[Token],
        lemma: EditionReading,
        source: str,
        readings: list[EditionReading],
        kinds: list[DiffKind],
        note: str,
    ) -> EditionEntry:
        text = self._text
        start, stop = text.span_of(span)
        tokens = text.tokens[start:stop]
        first = text.lines[text.line_at(start if tokens else start - 1)]
        last = text.lines[text.line_at(stop - 1)]
        lines = str(first.number)
        if last.ref != first.ref:
            lines += f"–{last.number if last.scene == first.scene else last.ref}"
        tags = {Kind.PREFIX: "SP", Kind.DIRECTION: "SD"}
        found = {tags.get(token.kind, "") for token in [*tokens, *others]}
        tag = found.pop() if len(found) == 1 else ""
        follows = "" if tokens else quotation(text.tokens[max(start - 1, 0) : start])
        named = (start, stop) if tokens else (max(start - 1, 0), start)
        occurrence = self._occurrence(named, first.start, first.stop)
        place = f"{first.scene}.{lines}", lines, tag, start, stop, follows, occurrence
        return EditionEntry(*place, lemma, source, readings, kinds, note)

    def _occurrence(self, words: Span, start: int, stop: int) -> int:
        def form(at: int) -> str:
            return quotation(tokens[at : at + words[1] - words[0]]).casefold()

        tokens = self._text.tokens
        if words[0] == words[1] or words[1] > stop:
            return 0
        first, wanted = tokens[words[0]], form(words[0])
        uses = [
            at
            for at in range(start, stop)
            if tokens[at].regular == first.regular or not (tokens[at].regular and first.regular)
            if form(at) == wanted
            or alike(tokens[at : at + words[1] - words[0]], tokens[slice(*words)])
        ]
        return uses.index(words[0]) + 1 if len(uses) > 1 else 0


def _gathered(spans: list[Span], paths: Mapping[str, Path]) -> list[tuple[Span, list[Span]]]:
    """Some sorted spans in groups, each with an extent that cuts through no witness's step."""
    groups: list[tuple[Span, list[Span]]] = []
    for span in spans:
        if groups and within(span, groups[-1][0]):
            groups[-1][1].append(span)
            continue
        extent, members = _closure(span, paths), [span]
        while groups and overlap(groups[-1][0], extent):
            earlier, its_members = groups.pop()
            extent = min(earlier[0], extent[0]), max(earlier[1], extent[1])
            members = its_members + members
        groups.append((extent, members))
    return groups


def _closure(span: Span, paths: Mapping[str, Path]) -> Span:
    while True:
        before = span
        for path in paths.values():
            span = path.closure(span)
        if span == before:
            return span


def _widened(window: Span, paths: Mapping[str, Path], decided: list[Span]) -> Span:
    """A window that cuts through no witness's step, and no span that the editor chose."""
    while True:
        spans = [_closure(window, paths), *(span for span in decided if overlap(span, window))]
        wider = min(start for start, _ in spans), max(stop for _, stop in spans)
        if wider == window:
            return window
        window = wider


def _listed(path: Path, span: Span) -> list[Span]:
    return [(step.a0, step.a1) for step in path.at(span) if step.listed]


def _has_lemma(
    siglum: str,
    steps: list[Step],
    changes: list[Change],
    reading: Sequence[Token],
    lemma: list[Token],
) -> bool:
    """Whether a witness, which differs from the base in some steps, has the edited text."""
    if not changes:
        return not steps
    if all(change.witness == siglum for change in changes) and all(
        any(within((step.a0, step.a1), change.span) for change in changes) for step in steps
    ):
        return True
    return alike(reading, lemma)


def _remark(steps: list[Step], reading: Sequence[Token]) -> str:
    if reading or not steps:
        return ""
    if all(step.kind is DiffKind.DAMAGE for step in steps):
        return "damaged"
    if all(step.elsewhere for step in steps):
        return "elsewhere"
    return "partly-elsewhere" if any(step.elsewhere for step in steps) else ""


def _cite(reading: EditionReading, siglum: str, text: str) -> None:
    reading.sigla.append(siglum)
    if text != reading.text:
        reading.subst.append(siglum)
