"""Find where the hand changes, to the line."""

from dataclasses import dataclass
from typing import Any

from playhand.attribution.candidates import choose_field
from playhand.attribution.hands.account import Account, Hand, Share, Window
from playhand.attribution.hands.division import Division
from playhand.attribution.subject import open_subject
from playhand.attribution.units import check_legible
from playhand.commands.shared.declaration import command
from playhand.commands.shared.options import (
    Candidates,
    CorpusName,
    CorpusSpelling,
    Near,
    Part,
    TextArgument,
    open_corpus,
)
from playhand.core.errors import RequestError
from playhand.features.terms import reference_hash
from playhand.report import figures
from playhand.report.page import Block, Drawing, Page, Swatch, in_words, without
from playhand.report.result import Result, provenance
from playhand.report.shares import Palette, hands_found, hands_table, share_cell, shares_table
from playhand.report.verdicts import prior_caption, said

MOST_WORDS = 150_000
CHANGES_CITED = 5


@dataclass(frozen=True)
class Shares(Result):
    citation = "Changes of hand were sought by a hidden Markov model over the verdict's scores"

    title: str
    shares: list[Share]
    hands: list[Hand]
    rolling: list[Window]
    held_out: list[str]
    prior: float | None
    """The chance, beforehand, that someone else is the author."""

    def page(self) -> Page:
        palette = Palette(self.hands)
        figure = Drawing(
            "The higher a candidate's line, the more like him the text is there. The band beneath "
            "shows the shares, with a black bar over the lines where each may start.",
            lambda: figures.rolling.rolling(self.shares, self.hands, self.rolling, palette.hands),
        )
        return Page(
            title=f"Where does the hand change in {self.with_part(self.title)}?",
            records=[_record(share, self.hands[share.hand - 1]) for share in self.shares],
            lead=[f"{_changes(self.shares)}. {hands_found(self.hands)}"],
            tables=[
                hands_table(self.hands, self.shares, prior_caption(self.prior)),
                shares_table(self.shares),
            ],
            figures={"rolling": figure},
            strip=[_block(share, palette.hands[share.hand]) for share in self.shares],
        )


@command(
    "Where the hand changes",
    ("Authorship", 3),
    {
        "The Two Noble Kinsmen": "text=The Two Noble Kinsmen",
        "The Changeling": "text=The Changeling",
    },
    texts=["The play"],
    needs=1,
)
def shares(
    text: TextArgument,
    *,
    part: Part = None,
    candidates: Candidates = None,
    date: Near = None,
    corpus: CorpusName = None,
    spelling: CorpusSpelling = "regular",
) -> Shares:
    """A play divided among its hands, each named if it can be.

    Example: playhand shares "Henry VIII" -o shares.pdf
    """
    known = open_corpus(corpus, spelling)
    subject = open_subject(text, known)
    source, passage = subject.source, subject.source.part(part)
    if len(passage) > MOST_WORDS:
        raise RequestError(
            f"{source.title} has over {MOST_WORDS:,} words. Give a play, or use --part."
        )
    check_legible(source, passage)
    rivals = choose_field(subject, candidates, date)
    division = Division(source, passage, rivals)
    account = Account(division, division.judge)
    return Shares(
        source.title,
        account.shares,
        account.hands,
        list(account.rolling()),
        [work.title for work in rivals.held_out],
        division.judge.someone_else,
        notes=[*known.notes, _caution(len(division.shares)), *rivals.notes, *subject.notes],
        provenance=provenance(
            subject.hashes, reference_hash(known), known.hashes, candidates=rivals.names
        ),
    )


def _caution(count: int) -> str:
    missed = (
        "A share of a few hundred words is often missed, and so is a change between authors as "
        "alike as Marlowe, Peele and Greene."
    )
    chosen = "One author's play is sometimes divided too, as between a verse plot and a prose one."
    return f"No change of hand was found. {missed}" if count == 1 else f"{chosen} {missed}"


def _changes(shares: list[Share]) -> str:
    refs = [share.first_ref for share in shares[1:]]
    if len(refs) > CHANGES_CITED:
        return f"The hand changes {len(refs)} times, first near {refs[0]} and last near {refs[-1]}"
    return f"The hand changes near {in_words(refs)}" if refs else "No change of hand is seen"


def _block(share: Share, swatch: Swatch) -> Block:
    told = f"{share.author or f'Hand {share.hand}'}, from {share.first_ref} to {share.last_ref}."
    return Block(share_cell(share.first_ref, share), told, [(swatch, share.words)])


def _record(share: Share, hand: Hand) -> dict[str, Any]:
    ends = ("earliest", "latest", "earliest_ref", "latest_ref")
    boundary = {end: getattr(share.boundary, end, None) for end in ends}
    answer = {"answer": said(hand), "probability": hand.probability}
    return without(share, "boundary", "hand") | boundary | {"hand": share.hand} | answer
