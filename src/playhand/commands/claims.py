"""Retest published attributions, or your own."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from playhand.attribution.claims.controls import Control
from playhand.attribution.claims.marlowe import Variation
from playhand.attribution.claims.prepared import controls, variations
from playhand.attribution.claims.retesting import MethodView, TestedClaim, retested
from playhand.attribution.subject import Subject, open_subject
from playhand.commands.shared.declaration import Option, command
from playhand.commands.shared.options import CorpusName, CorpusSpelling, open_corpus
from playhand.core.cache import cached
from playhand.core.errors import RequestError
from playhand.core.progress import track
from playhand.core.storage import from_file
from playhand.corpus.corpus import CATALOGUE, Corpus
from playhand.corpus.lookup import find_author, find_work
from playhand.corpus.retests import Retest, published, read_claims
from playhand.features.terms import reference_hash
from playhand.report.page import Page, Table, chance, in_words, percent, without
from playhand.report.places import Linked, Place
from playhand.report.result import Result, provenance, unwritten
from playhand.report.verdicts import alternatives

MOST_CITED = 3
Named = list[tuple[Linked, TestedClaim]]


@dataclass(frozen=True)
class Claims(Result):
    citation = "Claims of authorship were assessed"

    claims: list[TestedClaim]
    marlowe: list[Variation]
    controls: list[Control]
    texts: dict[str, str] = unwritten()
    """What each title was asked for as."""

    def page(self) -> Page:
        named = [(_claim_cell(claim, self.texts[claim.title]), claim) for claim in self.claims]
        tested = [(name, claim) for name, claim in named if claim.methods]
        marlowe = [
            [
                Linked(_play(v.title, v.part), Place(v.runs, self.texts[v.title])),
                v.condition,
                v.status,
                v.best,
                chance(v.probability),
                percent(v.control),
            ]
            for v in sorted(self.marlowe, key=lambda variation: variation.title)
        ]
        controls = [
            [
                c.kind,
                str(c.true).lower(),
                f"{c.claims:,}",
                percent(c.supported, 1),
                percent(c.contradicted, 1),
            ]
            for c in self.controls
        ]
        passages = [
            [
                name,
                claim.part.replace(", ", ",").replace(",", ", "),
                f"{claim.opening} … {claim.closing}",
                "; ".join(claim.sources),
            ]
            for name, claim in tested
        ]
        return Page(
            title="The claims, retested",
            records=map(_record, self.claims),
            lead=[_finding(self.claims)],
            tables=[
                _statuses(named),
                _rivals(tested),
                _methods([(name, claim) for name, claim in tested if len(claim.methods) > 1]),
                Table("Passages", ["Claim", "Part", "From and to", "Made by"], passages),
                Table(
                    "Marlowe in Henry VI",
                    ["Play", "Condition", "Status", "Nearest", ">Marlowe", ">Control"],
                    marlowe,
                    "The control is the share of passages from other men's plays of 1585 to 1596 "
                    "that are given to Marlowe at least as surely.",
                ),
                Table(
                    "Controls",
                    ["The claim names", "It is", ">Claims", ">Supported", ">Contradicted"],
                    controls,
                ),
            ],
        )


@command(
    "The claims, retested",
    ("Authorship", 5),
    {"The whole survey": "all=", "Arden of Faversham": "title=Arden of Faversham"},
)
def claims(
    title: Annotated[
        str | None, Option("Only the claims about this play.", "Only this play", "")
    ] = None,
    *,
    file: Annotated[
        str | Path | None,
        Option(
            "A list of your own claims, with the columns text, author and part.",
            "Your own claims",
            kind="file",
        ),
    ] = None,
    every_method: Annotated[
        bool,
        Option(
            "Also give the six other methods' opinions. The first time takes a minute or so.",
            "Ask the six other methods too",
        ),
    ] = False,
    corpus: CorpusName = None,
    spelling: CorpusSpelling = "regular",
) -> Claims:
    """The Oxford attributions and four false title pages, or your own claims, tested again.

    Example: playhand claims "Arden of Faversham"
    """
    if title and file:
        raise RequestError("Give a title or --file, but not both.")
    known, work = open_corpus(corpus, spelling), find_work(title) if title else None
    retests = _listed(Path(file).expanduser(), known) if file else list(published(work))
    if not retests:
        raise RequestError(
            f"The catalogue has no claim to retest in {title}. Give your own with --file."
        )
    subjects = {text: open_subject(text, known) for text in dict.fromkeys(r.text for r in retests)}
    usual, hashes = known.is_catalogue and not file, [s.hashes for s in subjects.values()]
    if usual:
        tested = _as_catalogued(retests, every_method)
    else:
        tested = _retested(retests, subjects, every_method)
    return Claims(
        tested,
        variations(retests) if usual else [],
        controls() if usual and not title else [],
        {subject.source.title: text for text, subject in subjects.items()},
        notes=[
            *known.notes,
            "The status rests on the verdict method alone"
            + (". " if every_method else "; --every-method asks the six others too. ")
            + "Where the power is under a half or "
            "unknown, no claim is supported or contradicted. Contradicted means that the passage "
            "as a whole is not his: he may still have written some of it.",
        ],
        provenance=provenance(*hashes, reference_hash(known), known.hashes),
    )


def _retested(
    retests: list[Retest], subjects: dict[str, Subject], every_method: bool
) -> list[TestedClaim]:
    steps = track(retests, "Retesting", len(retests))
    return [retested(claim, subjects[claim.text], every_method) for claim in steps]


@cached
def _as_catalogued(retests: list[Retest], every_method: bool) -> list[TestedClaim]:
    """The same for the catalogue's own claims and texts, which can be kept."""
    subjects = {claim.text: open_subject(claim.text, CATALOGUE) for claim in retests}
    return _retested(retests, subjects, every_method)


def _listed(path: Path, corpus: Corpus) -> list[Retest]:
    """A user's claims. A text is a file beside the list, or else a title."""
    return [
        claim._replace(
            text=str(beside) if (beside := path.parent / claim.text).is_file() else claim.text,
            author=find_author(claim.author, corpus).name,
        )
        for claim in from_file(path, read_claims)
    ]


def _play(title: str, part: str = "") -> str:
    return (title.rpartition(" (")[0] or title) + (", the rest" if part == "the rest" else "")


def _name(claim: TestedClaim) -> str:
    return f"{claim.author} in {_play(claim.title, claim.part)}"


def _claim_cell(claim: TestedClaim, text: str) -> Linked:
    return Linked(_name(claim), Place(claim.runs, text))


def _finding(claims: list[TestedClaim]) -> str:
    """Each claim's status with its grounds; or if there are many, how many have each status."""
    if len(claims) <= MOST_CITED:
        return " ".join(map(_status, claims))
    counts = Counter(claim.status for claim in claims).most_common()
    return f"Of {len(claims)} claims: {', '.join(f'{n} {status}' for status, n in counts)}."


def _status(claim: TestedClaim) -> str:
    if claim.probability is None:
        return f"The claim for {_name(claim)} was not tested: {claim.reason}."
    rivals = in_words([name for name in claim.candidates if name != claim.author])
    said = "under 1%" if claim.probability < 0.01 else chance(claim.probability)
    return (
        f"The claim for {_name(claim)} ({claim.part}) is {claim.status}: against {rivals}, the "
        f"probability that he wrote it is {said}."
    )


def _statuses(claims: Named) -> Table:
    rows = [
        [
            name,
            f"{claim.words:,}" if claim.words else "",
            claim.status,
            *(
                "–" if claim.probability is None else chance(claim.probability),
                percent(claim.power),
                claim.reason,
            ),
        ]
        for name, claim in claims
    ]
    caption = (
        "Power is how often a true claim for this author reaches 90%, at this length and among "
        "these rivals, in his held-out plays nearest in date. A real share may do worse. A canon "
        "of one play cannot be held out, and so has no figure."
    )
    return Table("Results", ["Claim", ">Words", "Status", ">Prob.", ">Power", "Why"], rows, caption)


def _rivals(claims: Named) -> Table:
    rows = [
        [
            cell,
            claim.nearest or "",
            alternatives(claim.plausible),
            ", ".join(name for name in claim.candidates if name != claim.author),
        ]
        for cell, claim in claims
    ]
    return Table("Rivals", ["Claim", "Nearest", "Plausible", "Tested against"], rows)


def _methods(claims: Named) -> Table:
    rows = [
        [cell, *(_cell(claim, name, view) for name, view in claim.methods.items())]
        for cell, claim in claims
    ]
    caption = (
        "Yes means that the method names him, near that he is only nearest, and no that another "
        "is. * marks a method with which the claim was first made."
    )
    return Table("Each method", ["Claim", *(claims[0][1].methods if claims else ())], rows, caption)


def _cell(claim: TestedClaim, method: str, view: MethodView) -> str:
    answer = "yes" if view.author == claim.author else "near" if view.best == claim.author else "no"
    return (answer if view.best else "–") + ("*" if method in claim.made_with else "")


def _record(claim: TestedClaim) -> dict[str, Any]:
    nearest = [f"{name}: {view.best or 'nobody'}" for name, view in claim.methods.items()]
    plausible = [name or "someone else" for name in claim.plausible]
    record = without(claim, "methods", "nearest", "plausible")
    return record | {"nearest": nearest, "nearest_author": claim.nearest, "plausible": plausible}
