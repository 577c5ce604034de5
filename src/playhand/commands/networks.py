"""Compare how function words follow each other: in authors, in a text, or in two texts."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import zip_longest
from typing import Annotated

from playhand.attribution.candidates import secure_authors
from playhand.attribution.methods.networks import (
    MOST_WORDS,
    EntropyRule,
    Networks,
    NetworksModel,
    WindowEnd,
)
from playhand.attribution.studies.profiles import (
    MOST_DRAWN,
    Edge,
    Limit,
    ProfiledPlay,
    Reason,
    RelativeEntropy,
    against_profiles,
    between_profiles,
    of_texts,
    profiled_plays,
)
from playhand.attribution.subject import Subject, open_subject
from playhand.commands.shared.declaration import Option, command
from playhand.commands.shared.options import (
    Among,
    Candidates,
    CorpusName,
    CorpusSpelling,
    TextArgument,
    WordList,
    open_corpus,
)
from playhand.commands.shared.word_lists import listed_words
from playhand.core.checks import Names, check_range, listed
from playhand.core.errors import RequestError
from playhand.corpus.corpus import Corpus
from playhand.corpus.lookup import find_author
from playhand.features.source import Source, canons
from playhand.indexing.parallels import copies_among
from playhand.indexing.sharded import ShardedIndex
from playhand.indexing.store import AddedBook
from playhand.report import figures
from playhand.report.page import Drawing, Page, Table, percent, several
from playhand.report.places import Linked, Place
from playhand.report.result import UNWRITTEN, Result, provenance


@dataclass(frozen=True)
class Adjacency(Result):
    citation = "Word adjacency networks were compared by relative entropy"

    words: list[str]
    entropies: list[RelativeEntropy]
    edges: list[Edge] = field(default_factory=list)
    limits: list[Limit] = field(default_factory=list)
    reasons: list[Reason] = field(default_factory=list)
    plays: list[ProfiledPlay] = field(default_factory=list)
    cells: dict[str, str] = field(default_factory=dict, metadata=UNWRITTEN)
    """For the name of each text that was given, a cell that leads to it."""

    def page(self) -> Page:
        limits, many = self.limits, len(self.words) > MOST_DRAWN
        if many:
            limits = sorted(limits, key=lambda limit: -limit.probability)
        profiles = list(self.plays[0].entropies) if self.plays else []
        tables = [
            Table(
                "Relative entropy, in centinats",
                ["From", "To", ">There", ">Back", ">Mean"],
                [
                    [
                        self._cell(e.a),
                        self._cell(e.b),
                        f"{e.forward:.2f}",
                        f"{e.back:.2f}",
                        f"{e.mean:.2f}",
                    ]
                    for e in self.entropies
                ],
                "Lower is more alike."
                + (" Attribution goes by the first figure." if self.reasons else ""),
            ),
            Table(
                "Edges",
                ["Text", "From", "To", ">Count", ">With decay", ">Chance"],
                [
                    [
                        self._cell(e.text),
                        e.first,
                        e.second,
                        str(e.count),
                        f"{e.weight:.4f}",
                        percent(e.chance, 1),
                    ]
                    for e in self.edges
                ],
            ),
            Table(
                "The edges that most part the two nearest profiles",
                ["From", "To", ">Chance here", "Favours", ">Centinats"],
                [
                    [r.first, r.second, percent(r.chance, 1), r.favours, f"{r.centinats:.3f}"]
                    for r in self.reasons
                ],
            ),
            Table(
                "Limit probabilities",
                ["Text", "Word", ">Probability"],
                [
                    [self._cell(limit.text), limit.word, f"{limit.probability:.4f}"]
                    for limit in limits
                ],
            ).cut(MOST_DRAWN if many else len(limits)),
            Table(
                "Each play against each profile",
                ["Play", *(f">{name}" for name in profiles), "Nearest"],
                [
                    [
                        Linked(
                            play.title if play.secure else f"{play.title} *", Place(text=play.title)
                        ),
                        *(f"{h:.1f}" for h in play.entropies.values()),
                        play.nearest,
                    ]
                    for play in self.plays
                ],
                "* Shared or in doubt. A secure play is held out of its author's profile. A short "
                "play lies further from every profile, so compare along a row, not down a column.",
            ),
        ]
        drawings = {}
        if self.edges:
            drawings["network"] = Drawing(
                "An arrow runs from a word to one that soon follows it. Its number says how often.",
                lambda: figures.networks.drawn(self.words, self.edges, self._cell),
            )
        if self.plays:
            drawings["plays"] = Drawing(
                "Each play against each author's profile. The furthest to the left is the nearest.",
                lambda: figures.networks.against_profiles(self.plays),
            )
        lead = [_finding(self)]
        if self.reasons:
            lead.append("For how far to trust that, use `playhand attribute --method networks`.")
        return Page(
            title=f"Word adjacency networks, on {len(self.words)} words",
            records=map(vars, self.edges or self.entropies),
            lead=lead,
            tables=tables,
            figures=drawings,
        )

    def _cell(self, name: str) -> str:
        return self.cells.get(name, name)


@command(
    "Word networks",
    ("Methods", 6),
    {
        "With mirth in funeral": "text=Hamlet@f&part=1.2.11-13&word_list=with,and,one,in",
        "The authors' profiles": "all=",
    },
    texts=["A play to test", "Another, to set against it"],
)
def networks(
    *texts: TextArgument,
    part: Annotated[
        str | Sequence[str],
        Option(
            "Only these acts, scenes or lines. With two texts, give it once for each.",
            "Only this part",
            "As in 3.2, 1.1-2.3 or 3.2.1-204.",
            "repeated",
        ),
    ] = (),
    candidates: Candidates = None,
    plays: Annotated[
        str, Option("With no text, whose plays to set against the profiles.")
    ] = "Shakespeare",
    words: Annotated[
        int, Option("How many of the commonest to take.", "How many function words")
    ] = Networks.words,
    word_list: WordList = None,
    window: Annotated[
        int, Option("How many words ahead to look.", "Words to look ahead", "")
    ] = Networks.window,
    decay: Annotated[
        float, Option("Each further place multiplies an edge's weight by this.", "Decay")
    ] = Networks.decay,
    boundary: Annotated[WindowEnd, Option("Where a window stops short.")] = "none",
    rule: Annotated[
        EntropyRule,
        Option(
            "Smooth the profiles; or sum the edges that all share, or that each pair does.", "Rule"
        ),
    ] = "smoothed",
    shuffle: Annotated[
        bool, Option("Shuffle the words first, as a control.", "Shuffle the words")
    ] = False,
    seed: Annotated[int, Option("The seed for shuffling.")] = 0,
    among: Among = "all",
    corpus: CorpusName = None,
    spelling: CorpusSpelling = "regular",
) -> Adjacency:
    """How function words follow each other, in a play or in the authors' profiles.

    Example: playhand networks hamlet@f --part 1.2.11-13 --word-list with,and,one,in
    """
    known, parts = open_corpus(corpus, spelling), [part] if isinstance(part, str) else list(part)
    nodes = () if word_list is None else listed_words(word_list, known.regular)
    if len(texts) > 2 or len(parts) not in (0, len(texts)):
        raise RequestError("Give up to two texts, and --part once for each or not at all.")
    check_range("the number of words listed", len(nodes), 0, MOST_WORDS)
    if len(texts) == 2 and candidates:
        raise RequestError("Two texts are compared with each other. Leave out --candidates.")
    method = Networks(words, nodes, window, decay, boundary, rule, shuffle=shuffle, seed=seed)
    subjects = [open_subject(text, known) for text in texts]
    tested = [(s.source, s.source.part(chosen)) for s, chosen in zip_longest(subjects, parts)]
    made = partial(
        provenance,
        *(s.hashes for s in subjects),
        known.hashes,
        seed=seed,
        part=parts,
        listed=nodes,
        smoothing=method.smoothing,
    )
    if len(texts) == 2 or (texts and 0 < len(nodes) <= MOST_DRAWN and not candidates):
        model, edges, limits = of_texts(method, tested)
        entropies, notes = list(between_profiles(model)), [*known.notes, *_notes(model)]
        return Adjacency(
            list(model.words),
            entropies,
            edges,
            limits,
            cells=_cells(model.authors, parts),
            notes=notes,
            provenance=made(),
        )
    profiled, of_books = _profiled(known, candidates or "eight", among, subjects)
    if of_books and boundary == "speech":
        raise RequestError("The speeches of added books are not kept. Leave out --boundary.")
    model = method.profiles(profiled, known)
    for name, profile in zip(model.authors, model.profiles, strict=True):
        if not profile.any():
            raise RequestError(
                f"{name} never uses these words near each other. List commoner ones."
            )
    held = [f"Held out of the profiles: {w.title}." for s in subjects for w in s.held_out]
    result = partial(
        Adjacency,
        list(model.words),
        notes=[*known.notes, *held, *of_books, *_notes(model)],
        provenance=made(candidates=list(profiled)),
    )
    if tested:
        entropies, reasons, limits = against_profiles(model, *tested[0])
        return result(
            entropies, limits=limits, reasons=reasons, cells=_cells([entropies[0].a], parts)
        )
    charted = [] if of_books else list(profiled_plays(model, known, find_author(plays, known).name))
    return result(list(between_profiles(model)), plays=charted)


def _cells(names: Sequence[str], parts: list[str]) -> dict[str, str]:
    named = enumerate(zip_longest(names, parts, fillvalue=""))
    return {name: Linked(name, Place(part, at)) for at, (name, part) in named}


def _finding(result: Adjacency) -> str:
    if result.reasons:
        best, rival = result.entropies[:2]
        return (
            f"The nearest profile is {best.b}'s, at {best.forward:.2f} centinats, and the next is "
            f"{rival.b}'s, at {rival.forward:.2f}."
        )
    if not result.entropies:
        if not result.edges:
            return "None of these words follows another closely enough to make a network."
        top = max(result.edges, key=lambda edge: edge.weight)
        return (
            f"The network has {several(len(result.edges), 'edge')}, and the heaviest runs from "
            f"“{top.first}” to “{top.second}” ({several(top.count, 'time')})."
        )
    pair = min(result.entropies, key=lambda entropy: entropy.mean)
    apart = f"{pair.a} and {pair.b} are {pair.mean:.2f} centinats apart"
    return f"{apart}, and no two profiles are more alike." if result.entropies[1:] else f"{apart}."


def _profiled(
    corpus: Corpus, candidates: Names, among: Among, subjects: list[Subject]
) -> tuple[dict[str, Sequence[Source | AddedBook]], list[str]]:
    """Each author's secure works, or else his added books, with a note on each set of those."""
    sharded, secure = (
        ShardedIndex.of(corpus, among),
        canons(corpus.without(w for s in subjects for w in s.held_out)),
    )
    found: dict[str, Sequence[Source | AddedBook]] = {}
    notes = []
    for name in listed(candidates):
        places = sharded.books_by(name)
        try:
            names = [] if among == "books" else secure_authors(corpus, name)
        except RequestError:
            if not places:
                raise
            names = []
        found |= {author: secure[author] for author in names if author in secure}
        if not names:
            for subject in subjects:
                places -= copies_among(sharded, places, subject.source.text.spoken.regular)
            found[name] = [sharded.book(place) for place in sorted(places)]
            notes.append(_of_books(name, [sharded.volumes[place].byline for place in places]))
    if len(found) < 2:
        raise RequestError(
            "Name at least two candidates, each with some secure work besides this text."
        )
    return dict(sorted(found.items())), notes


def _of_books(name: str, bylines: list[str]) -> str:
    if len(authors := sorted(set(bylines))) != 1:
        others = f"It fits {'; '.join(authors[:12])}." if authors else "Name two who have some."
        raise RequestError(f"{name!r} is not one author of other added books. {others}")
    return (
        f"The profile of {name} is from {len(bylines):,} added books whose headers name "
        f"{authors[0]}. Those are not secure, and prose differs from drama whoever wrote it."
    )


def _notes(model: NetworksModel) -> list[str]:
    settings, notes = model.settings, []
    if not settings.listed and len(model.words) < settings.words:
        notes.append(f"There are only {len(model.words)} function words, and all are used.")
    if settings.rule == "talk":
        notes.append("The talk's rule favours small canons, and its sums can be negative.")
    if settings.shuffle:
        notes.append("This is the control: the words are shuffled, so only their frequency counts.")
    return notes
