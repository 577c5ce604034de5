from typing import cast

from playhand.report.page import Page, Screen, Table, printable, several
from playhand.tasks.search import Concordance

AUTHORS_SHOWN = 15


def page(result: Concordance) -> Page:
    def listing(screen: Screen) -> str:
        mark = "\x1b[1m{}\x1b[0m" if screen.colour else "[{}]"
        return "".join(
            f"\n{hit.work} {hit.ref} ({hit.author}, {hit.date or 'undated'})\n"
            f"  {hit.before}{mark.format(printable(hit.match.strip()))} {hit.after}\n"
            for hit in result.hits
        )

    rows = [
        [f"{h.before}[{h.match.strip()}] {h.after}", h.work, h.ref, h.author, str(h.date or "")]
        for h in result.hits
    ]
    usage = Table(
        "By author",
        ["Author", ">Uses", ">Works", ">Per million words"],
        [
            [u.author, f"{u.hits:,}", str(u.works), f"{u.per_million:,.1f}"]
            for u in result.authors[:AUTHORS_SHOWN]
        ],
    )
    searched = several(cast(int, result.provenance.settings["works_searched"]), "work")
    return Page(
        title=f"{result.phrase}: {result.total:,} found in the {searched} searched",
        records=map(vars, result.hits),
        tables=[usage],
        listing=listing,
        listed=[Table("In order of date", ["Words", "Work", "Line", "Author", ">Date"], rows)],
    )
