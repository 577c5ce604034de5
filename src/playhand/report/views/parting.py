from typing import Any

from playhand.report.page import Page, Table
from playhand.tasks.parting import Parting, Separator


def page(result: Parting) -> Page:
    rows = [
        [
            *(row.marker, row.favours, f"{row.separation:.1f}"),
            *(
                f"{row.rates[a]:.2f} ({row.lowest[a]:.2f}–{row.highest[a]:.2f})"
                for a in result.authors
            ),
        ]
        for row in result.markers
    ]
    columns = ["Marker", "Favours", ">Separation", *(f">{name}" for name in result.authors)]
    caption = (
        "Rates are in 1,000 words, with the lowest and highest play. Separation is the gap between "
        "the authors, in standard deviations of their plays."
    )
    return Page(
        title=f"What parts {' from '.join(result.authors)}?",
        records=map(_record, result.markers),
        lead=[
            f"Such a list, chosen afresh without each play, puts {result.right} of their "
            f"{result.plays} plays on the right side."
        ],
        tables=[Table("Markers", columns, rows, caption)],
    )


def _record(row: Separator) -> dict[str, Any]:
    record = {name: getattr(row, name) for name in ("marker", "favours", "separation")}
    for name in ("rates", "lowest", "highest"):
        record |= {f"{author}_{name}": rate for author, rate in getattr(row, name).items()}
    return record
