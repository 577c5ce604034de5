from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from playhand.report.page import Drawing, Page, Table, percent, printable
from playhand.tasks.verse import RATES, Line, Play, Range, Unit, Verse

SHOWN = {
    "feminine_strict": "Strict",
    "separate_word": "Own word",
    "run_on": "Run-on",
    "rhymed": "Rhymed",
}
FIGURES = (">Lines", ">Feminine", ">95% interval")
CAPTION = (
    "Lines are pentameters, rhymed or blank. Strict leaves out words such as heaven and power, and "
    "triple endings. Own word is a feminine ending on a word of one syllable, such as sir."
)
LEGEND = (
    "/ is a stress, x a weak syllable, - an elided word and ^ a missing syllable. "
    "? marks a doubtful line: its scansion is unsure, or its last word may be said in two ways."
)


def page(result: Verse) -> Page:
    title, total = f"The verse of {result.title}", result.total
    lead = [_lead(total)] if total else []
    if lines := [unit for unit in result.units if isinstance(unit, Line)]:
        return _by_line(Page(title, map(_line_record, lines), [*lead, LEGEND]), lines, result)
    if total is None:
        plays = [unit for unit in result.units if isinstance(unit, Play)]
        figure = Drawing("Each play's feminine endings by date.", "verse.by_date", plays)
        return Page(title, map(_record, plays), [], [_plays(plays)], figures={"dates": figure})
    units = [unit for unit in result.units if isinstance(unit, Unit)]
    listed = [*units, total] if len(units) > 1 else units
    figures = {
        "feminine": Drawing(
            "Each unit's feminine endings, as in the tables.", "verse.rates", result
        ),
        "pauses": Drawing("The share of pauses after each syllable.", "verse.pauses", result),
    }
    tables = [_rates(listed), _ranges(result.ranges), _pauses(listed, result.ranges)]
    return Page(
        title, map(_record, units), lead, tables, figures=figures if total.rates["feminine"] else {}
    )


def _lead(total: Unit) -> str:
    if not (rate := total.rates["feminine"]):
        return f"There is {total.outcome} for a rate."
    return f"{total.feminine:,} of {total.lines:,} pentameters end feminine ({rate.rate:.1%})."


def _rates(units: Sequence[Unit]) -> Table:
    rows = [[unit.ref, *_figures(unit, SHOWN), f"{unit.light}+{unit.weak}"] for unit in units]
    columns = ["Unit", *FIGURES, *(f">{name}" for name in SHOWN.values()), ">Light+weak"]
    return Table("Verse tests", columns, rows, CAPTION)


def _plays(plays: Sequence[Play]) -> Table:
    tests = ("feminine_strict", "run_on")
    rows = [[play.ref, play.author, str(play.date), *_figures(play, tests)] for play in plays]
    columns = ["Work", "Author", ">Date", *FIGURES, *(f">{SHOWN[test]}" for test in tests)]
    return Table("Verse tests", columns, rows, f"{CAPTION} Save it as CSV for the other tests.")


def _figures(unit: Unit, tests: Iterable[str]) -> list[str]:
    rates = [unit.rates[test] for test in ("feminine", *tests)]
    first, *others = (percent(own.rate if own else None, 1) for own in rates)
    interval = f"{100 * rates[0].low:.0f}–{rates[0].high:.0%}" if rates[0] else unit.outcome
    return [f"{unit.lines:,}", first, interval, *others]


def _ranges(ranges: list[Range]) -> Table:
    rows = [
        [
            *(r.author, str(len(r.plays)), f"{r.first}–{r.last}" if r.first else ""),
            *(f"{100 * r.lowest[t]:.0f}–{r.highest[t]:.0%}" for t in ("feminine", *SHOWN)),
        ]
        for r in ranges
    ]
    columns = ["Author", ">Plays", "Dates", ">Feminine", *(f">{name}" for name in SHOWN.values())]
    caption = "The lowest and highest of whole plays of like date. Single scenes vary more."
    return Table("The candidates' ranges", columns, rows, caption)


def _pauses(units: Sequence[Unit], ranges: list[Range]) -> Table:
    profiles = [(unit.ref, unit.pauses) for unit in units if unit.rates["feminine"]]
    profiles += [(own.author, own.pauses) for own in ranges] if profiles else []
    rows = [
        [name, f"{sum(pauses):,}", *(percent(n / sum(pauses)) for n in pauses)]
        for name, pauses in profiles
        if any(pauses)
    ]
    caption = "The share of the punctuation within lines that comes after each syllable (Oras)."
    return Table("Pauses", ["", ">Pauses", *(f">{n}" for n in range(1, 10))], rows, caption)


def _record(unit: Unit) -> dict[str, Any]:
    record = {name: value for name, value in vars(unit).items() if name not in ("rates", "pauses")}
    for test in RATES:
        for end in ("rate", "low", "high"):
            record[f"{test}_{end}"] = getattr(unit.rates[test], end, None)
    return record | {f"pause_{at}": count for at, count in enumerate(unit.pauses, 1)}


def _by_line(bare: Page, lines: list[Line], result: Verse) -> Page:
    def body(page: Page) -> str:
        from playhand.report.templating import filled

        return filled("scansion.html", page=page, result=result, described=_described)

    listing = "".join(map(_scanned, lines))
    return replace(bare, listing=lambda _: printable(listing), body=body)


def _scanned(line: Line) -> str:
    sizes = [max(map(len, pair)) for pair in zip(line.words, line.scansion, strict=True)]
    marks, words = (" ".join(map(str.ljust, row, sizes)) for row in (line.scansion, line.words))
    return (
        f"\n{'':12}{marks}" * bool(marks)
        + f"\n{line.ref:11} {words or line.text}  [{_described(line)}]\n"
    )


def _described(line: Line) -> str:
    ending = "feminine" if line.feminine else "masculine" if line.lines else line.form
    tests = [t for t in ("run_on", "light", "weak", "rhymed", "shared") if getattr(line, t)]
    return ", ".join([ending + "?" * line.doubtful, *tests]).replace("_", "-")


def _line_record(line: Line) -> dict[str, Any]:
    record = vars(line) | {"scansion": " ".join(line.scansion)}
    del record["words"]
    return record
