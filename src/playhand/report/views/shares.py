from typing import Any

from playhand.report.page import Drawing, Page, Table, chance
from playhand.tasks.shares import Hand, Share, Shares


def page(result: Shares) -> Page:
    outcomes = {hand.best: hand.author or f"({hand.outcome})" for hand in result.hands}
    rows = [
        [
            outcomes[share.best],
            f"{share.words:,}",
            f"{share.first_ref} {share.first_line}",
            f"{share.last_ref} {share.last_line}",
            f"{edge.earliest_ref} and {edge.latest_ref}" if (edge := share.boundary) else "",
        ]
        for share in result.shares
    ]
    columns = ["Author", ">Words", "First line", "Last line", "Starts between"]
    figure = Drawing(
        "The candidates' scores through the text, over its shares.", "rolling.rolling", result
    )
    return Page(
        title=f"Where does the hand change in {result.title}?",
        records=map(_record, result.shares),
        tables=[_hands(result.hands), Table("Shares", columns, rows)],
        figures={"rolling": figure},
    )


def _hands(hands: list[Hand]) -> Table:
    rows = [
        [
            h.author or f"({h.outcome})",
            f"{h.percent}%",
            f"{h.words:,}",
            *([h.best, chance(h.probability)] if h.outcome.points else "––"),
        ]
        for h in hands
    ]
    caption = "The probability assumes that one of the candidates wrote all that hand's shares."
    return Table("Hands", ["Author", ">Share", ">Words", "Nearest", ">Prob."], rows, caption)


def _record(share: Share) -> dict[str, Any]:
    record = {name: value for name, value in vars(share).items() if name != "boundary"}
    ends = ("earliest", "latest", "earliest_ref", "latest_ref")
    return record | {end: getattr(share.boundary, end, None) for end in ends}
