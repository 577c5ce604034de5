"""One claim, tested again."""

from dataclasses import dataclass, field, replace

from playhand.attribution.calibration.judging import Finding, Judge, Outcome, findings
from playhand.attribution.candidates import choose_field
from playhand.attribution.claims.status import FEWEST_WORDS, Status, leaning, power, status
from playhand.attribution.hands.account import Account
from playhand.attribution.hands.division import Division
from playhand.attribution.methods.registry import usable_methods
from playhand.attribution.methods.verdict import Verdict
from playhand.attribution.subject import Subject
from playhand.core.checks import listed
from playhand.core.errors import RequestError
from playhand.corpus.passages import narrowed
from playhand.corpus.retests import Retest
from playhand.features.source import Source
from playhand.texts import Passage
from playhand.texts.references import word_runs


@dataclass(frozen=True)
class MethodView:
    best: str | None
    author: str | None
    probability: float | None
    """Of the claimed author."""
    accuracy: float | None


@dataclass(frozen=True)
class TestedClaim:
    title: str
    author: str
    sources: list[str]
    status: Status
    reason: str
    part: str = ""
    words: int = 0
    opening: str = ""
    closing: str = ""
    probability: float | None = None
    power: float | None = None
    candidates: list[str] = field(default_factory=list)
    methods: dict[str, MethodView] = field(default_factory=dict)
    made_with: list[str] = field(default_factory=list)
    nearest: str | None = None
    plausible: list[str | None] = field(default_factory=list)
    runs: str = ""
    """The words that were tested, as the option `part` takes them."""


def retested(retest: Retest, subject: Subject, every_method: bool) -> TestedClaim:
    """A claim's status by the verdict, perhaps with the other methods' opinions beside it."""
    source, author = subject.source, retest.author
    bare = TestedClaim(source.title, author, retest.sources, Status.UNTESTABLE, "")
    if not source.corpus.authors[author].canon:
        return replace(bare, reason=f"{author} has no secure work")
    if not retest.claims:
        division = Division(source, source.whole, choose_field(subject, None, None))
        hands = Account(division, division.judge).hands
        words = sum(hand.words for hand in hands if hand.author == author)
        reason = (
            f"it names no passage; `shares` gives him {f'{words:,} words' if words else 'none'}"
        )
        return replace(bare, status=Status.UNDECIDED, reason=reason)
    if subject.work and [claim.part for claim in retest.claims] == ["additions"]:
        return replace(bare, reason="the catalogue has no text of these additions")
    usual = listed(retest.rivals) or choose_field(subject, None, retest.date).names
    passage, rivals = (
        claimed_passage(retest, source),
        choose_field(subject, [*usual, author], retest.date),
    )
    if author not in rivals.reasons:
        return replace(bare, reason=f"this is {author}'s only secure work")
    methods = usable_methods(source.corpus) if every_method else [Verdict()]
    found = {method: findings(method, source, [passage], rivals)[0] for method in methods}
    main, spoken = found[Verdict()], source.text.spoken.printed
    decided, reason, strength = weighed(Judge(Verdict(), rivals), author, main)
    return replace(
        bare,
        status=decided,
        reason=reason,
        part=passage.ref,
        words=len(passage),
        opening=" ".join(spoken[passage.start : passage.start + 6]),
        closing=" ".join(spoken[max(passage.stop - 6, 0) : passage.stop]),
        probability=round(main.chance_of(author), 4),
        power=strength,
        candidates=rivals.names,
        methods={method.name: _view(author, finding) for method, finding in found.items()},
        made_with=retest.made_with,
        nearest=main.best,
        plausible=main.plausible,
        runs=word_runs(passage.spans),
    )


def claimed_passage(retest: Retest, source: Source) -> Passage:
    refs, spans = [], list[tuple[int, int]]()
    for claim in retest.claims:
        scenes = source.part(claim.part or None)
        refs.append(f"{scenes.ref} (part)" if claim.from_words or claim.to_words else scenes.ref)
        spans.extend(narrowed(scenes, claim, source.text, strict=True).spans)
    passage = Passage.of(", ".join(dict.fromkeys(refs)), spans)
    if not passage:
        raise RequestError(f"A claim about {source.title} ends before it starts. Check its words.")
    edges = [0, *(edge for span in passage.spans for edge in span), len(source.whole)]
    rest = Passage.of("the rest", zip(edges[::2], edges[1::2], strict=True))
    return rest if retest.rest else passage


def weighed(judge: Judge, author: str, found: Finding) -> tuple[Status, str, float | None]:
    """A claim's status, the reason for it, and the power of the test."""
    strength, probability = power(judge, author, found.words), found.chance_of(author)
    if found.words < FEWEST_WORDS:
        return Status.UNDECIDED, Outcome.TOO_SHORT, strength
    if not found.outcome.weighed or found.outcome is Outcome.NEAREST:
        return Status.UNDECIDED, found.outcome, strength
    decided = status(probability, strength)
    if decided is Status.SUPPORTED:
        return decided, f"the verdict names {author}", strength
    reason = leaning(probability, judge.prior[judge.columns[0]])
    if found.author and found.author != author:
        reason += f"; the verdict names {found.author}"
    return decided, reason, strength


def _view(author: str, found: Finding) -> MethodView:
    if not found.clues:
        return MethodView(None, None, None, None)
    return MethodView(found.best, found.author, round(found.chance_of(author), 4), found.accuracy)
