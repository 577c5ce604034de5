from playhand.report.page import Drawing, Page, Table, percent
from playhand.tasks.validate import Summary, Validation


def page(result: Validation) -> Page:
    summary = result.summary[0]
    lead = (
        f"{summary.segments:,} segments of {summary.words:,} words from {summary.works} works, "
        f"among {summary.authors} authors. Each work is judged with its whole fold held out."
    )
    return Page(
        title=f"How often is the {summary.method} method right?",
        records=map(vars, result.summary),
        lead=[lead],
        tables=[
            _summary(summary),
            _several("By method", "Method", result.summary if result.summary[1:] else []),
            _several("By length", ">Words", result.lengths),
            _authors(result),
            _naming(result),
            _confusion(result),
            _calibration(result),
        ],
        figures={
            "calibration": Drawing(
                "Stated probability against the share right.", "validation.calibration", result
            ),
            "lengths": Drawing("Accuracy by length of passage.", "validation.lengths", result),
        },
    )


def _summary(s: Summary) -> Table:
    mean_interval = _interval(s.mean_per_author_low, s.mean_per_author_high)
    rows = [
        ["Segments right", percent(s.right, 1), _interval(s.right_low, s.right_high)],
        ["Mean per author", percent(s.mean_per_author, 1), mean_interval],
        ["An author is named", percent(s.named, 1), ""],
        ["Right when one is named", percent(s.right_when_named, 1), ""],
        ["One is named with the true author removed", percent(s.named_without_true_author, 1), ""],
        [f"Right when given at 90% or more ({s.sure:,})", percent(s.right_when_sure, 1), ""],
        ["Expected calibration error", f"{s.calibration_error:.3f}", ""],
    ]
    caption = "Intervals come from resampling works. All rows but the first weight authors equally."
    return Table("Accuracy", ["Measure", ">Share", ">95% interval"], rows, caption)


def _several(title: str, heading: str, summaries: list[Summary]) -> Table:
    rows = [
        [
            s.method if heading == "Method" else f"{s.words:,}",
            *(percent(s.right, 1), _interval(s.right_low, s.right_high)),
            percent(s.mean_per_author, 1),
            _interval(s.mean_per_author_low, s.mean_per_author_high),
            *(percent(s.named, 1), percent(s.right_when_sure, 1), f"{s.calibration_error:.3f}"),
        ]
        for s in summaries
    ]
    columns = [
        ">Right",
        ">Interval",
        ">Per author",
        ">Interval",
        ">Named",
        ">Right at 90%",
        ">Error",
    ]
    return Table(title, [heading, *columns], rows)


def _naming(result: Validation) -> Table:
    rows = [
        [
            *(a.author, percent(a.named_right, 1), percent(a.named_without_true_author, 1)),
            *(str(a.sure), percent(a.right_when_sure, 1)),
        ]
        for a in result.authors
    ]
    columns = [">Rightly named", ">Misnamed if he is removed", ">Verdicts for him at 90%", ">Right"]
    return Table("Naming", ["Author", *columns], rows)


def _confusion(result: Validation) -> Table:
    rows = [
        [row.author, ", ".join(f"{name} {count}" for name, count in ranked if count)]
        for row in result.confusion
        for ranked in [sorted(row.nearest.items(), key=lambda item: -item[1])]
    ]
    return Table("Confusion", ["Author", "His segments go to"], rows)


def _authors(result: Validation) -> Table:
    rows = [
        [
            *(a.author, str(a.works), str(a.segments), percent(a.right, 1)),
            *(_interval(a.low, a.high), a.mistaken_for or ""),
        ]
        for a in result.authors
    ]
    columns = ["Author", ">Works", ">Segments", ">Right", ">95% interval", "Most mistaken for"]
    return Table("By author", columns, rows)


def _calibration(result: Validation) -> Table:
    rows = [
        [_interval(b.low, b.high, 0), str(b.segments), percent(b.stated, 1), percent(b.right, 1)]
        for b in result.calibration
    ]
    caption = "Each fold's probabilities are calibrated on the other folds."
    return Table("Calibration", ["Probability", ">Segments", ">Stated", ">Right"], rows, caption)


def _interval(low: float, high: float, places: int = 1) -> str:
    return f"{100 * low:.{places}f}–{percent(high, places)}"
