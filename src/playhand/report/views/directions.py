from playhand.report.page import Page, Table
from playhand.tasks.directions import Directions, Formula, Instance, Usage

MOST_COLUMNS = 4
USERS_SHOWN = 3


def page(result: Directions) -> Page:
    asked = result.provenance.settings
    names = [row.formula for row in result.formulas if row.count or asked["formula"]]
    names = names if result.formulas else list(dict.fromkeys(r.formula for r in result.authors))
    usage = {name: [row for row in result.authors if row.formula == name] for name in names}
    uses = [_instances(n, [i for i in result.instances if n in i.formulas]) for n in names]
    authors = [_authors(name, rows) for name, rows in usage.items()]
    one = bool(asked["formula"])
    shown = bool(result.instances) or not asked["text"]
    return Page(
        title=f"Stage directions in {result.title}",
        records=map(vars, result.instances if result.formulas or asked["text"] else result.authors),
        lead=result.notes[:1] if result.editorial else [],
        tables=[_formulas(result.formulas, usage)] * shown + (authors + uses) * one,
        folded=[] if one else uses + authors,
    )


def _formulas(found: list[Formula], usage: dict[str, list[Usage]]) -> Table:
    own = {row.formula: row for row in found}
    everyone = [row.author for row in next(iter(usage.values()), [])]
    few, tested = len(everyone) <= MOST_COLUMNS, any(row.p for row in found)
    rows = []
    for name, rates in usage.items():
        top = sorted((r for r in rates if r.count), key=lambda r: -r.rate)[:USERS_SHOWN]
        rows.append(
            [
                name,
                *([str(own[name].count), f"{own[name].rate:.2f}"] if found else []),
                *([f"{own[name].p:.1g}"] if tested else []),
                *(map(_rate, rates) if few else [", ".join(f"{r.author} {_rate(r)}" for r in top)]),
            ]
        )
    columns = ["Formula", *[">Count", ">Rate"] * bool(found), *[">p"] * tested]
    columns += [f">{name}" for name in everyone] if few else ["Highest rates"]
    caption = (
        "Rates are in 100 directions. In brackets are the secure plays that use it, out of all the "
        "author's. To list every use, add --formula and its name, or save the result as HTML."
    )
    return Table("Formulas", columns, rows, caption)


def _rate(row: Usage) -> str:
    return f"{row.rate:.2f} ({row.plays_using}/{row.plays})"


def _authors(formula: str, rates: list[Usage]) -> Table:
    rows = [[r.author, str(r.count), _rate(r)] for r in sorted(rates, key=lambda r: -r.rate)]
    return Table(f"{formula}: by author", ["Author", ">Count", ">Rate (plays)"], rows)


def _instances(formula: str, uses: list[Instance]) -> Table:
    rows = [[f"{use.work} ({use.author})" if use.author else "", use.ref, use.text] for use in uses]
    skip = not any(row[0] for row in rows)
    columns = ["Work", "Line", "Direction"][skip:]
    return Table(f"{formula}: all {len(uses):,}", columns, [row[skip:] for row in rows])
