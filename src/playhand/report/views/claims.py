from typing import Any

from playhand.report.page import Page, Table, chance, percent
from playhand.tasks.claims import Claims, Tested, View


def page(result: Claims) -> Page:
    tested = [own for own in result.claims if own.methods]
    marlowe = [
        [_play(v.title, v.part), v.condition, v.status, v.best, chance(v.probability)]
        for v in sorted(result.marlowe, key=lambda variation: variation.title)
    ]
    controls = [
        [
            c.kind,
            "true" if c.true else "false",
            f"{c.claims:,}",
            percent(c.supported, 1),
            percent(c.contradicted, 1),
        ]
        for c in result.controls
    ]
    passages = [
        [
            _name(own),
            own.part.replace(", ", ",").replace(",", ", "),
            f"{own.opening} … {own.closing}",
            "; ".join(own.sources),
        ]
        for own in tested
    ]
    return Page(
        title="The claims, retested",
        records=map(_record, result.claims),
        tables=[
            _statuses(result.claims),
            _methods(tested),
            Table("Passages", ["Claim", "Part", "From and to", "Made by"], passages),
            Table(
                "Marlowe in Henry VI",
                ["Play", "Condition", "Status", "Nearest", ">Marlowe"],
                marlowe,
            ),
            Table(
                "Controls",
                ["The claim names", "It is", ">Claims", ">Supported", ">Contradicted"],
                controls,
            ),
        ],
    )


def _play(title: str, part: str = "") -> str:
    return (title.rpartition(" (")[0] or title) + ", the rest" * (part == "the rest")


def _name(own: Tested) -> str:
    return f"{own.author} in {_play(own.title, own.part)}"


def _statuses(claims: list[Tested]) -> Table:
    rows = [
        [
            *(_name(own), f"{own.words:,}" if own.words else "", own.status),
            *(
                "–" if own.probability is None else chance(own.probability),
                percent(own.power),
                own.reason,
            ),
        ]
        for own in claims
    ]
    caption = (
        "Power is how often a true claim for this author is supported, at this length and among "
        "these rivals. A canon of one play cannot be held out, and so has no figure."
    )
    return Table("Results", ["Claim", ">Words", "Status", ">Prob.", ">Power", "Why"], rows, caption)


def _methods(claims: list[Tested]) -> Table:
    rows = [
        [_name(own), *(_cell(own, name, view) for name, view in own.methods.items())]
        for own in claims
    ]
    caption = (
        "Yes means that the method names him, near that he is only nearest, and no that another "
        "is. * marks a method with which the claim was first made."
    )
    return Table("Each method", ["Claim", *(claims[0].methods if claims else ())], rows, caption)


def _cell(own: Tested, method: str, view: View) -> str:
    answer = "yes" if view.author == own.author else "near" if view.best == own.author else "no"
    return (answer if view.best else "–") + "*" * (method in own.made_with)


def _record(own: Tested) -> dict[str, Any]:
    record = {name: value for name, value in vars(own).items() if name != "methods"}
    return record | {
        "nearest": [f"{name}: {view.best or 'nobody'}" for name, view in own.methods.items()]
    }
