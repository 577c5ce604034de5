from playhand.report.page import Drawing, Page, Table, percent
from playhand.tasks.networks import MOST_DRAWN, Adjacency


def page(result: Adjacency) -> Page:
    limits = result.limits
    if len(result.words) > MOST_DRAWN:
        limits = sorted(limits, key=lambda limit: -limit.probability)[:MOST_DRAWN]
    profiles = list(result.plays[0].entropies) if result.plays else []
    tables = [
        Table(
            "Relative entropy, in centinats",
            ["From", "To", ">There", ">Back", ">Mean"],
            [
                [e.a, e.b, f"{e.forward:.2f}", f"{e.back:.2f}", f"{e.mean:.2f}"]
                for e in result.entropies
            ],
            "Lower is more alike."
            + " Attribution goes by the first figure." * bool(result.reasons),
        ),
        Table(
            "Edges",
            ["Text", "From", "To", ">Count", ">With decay", ">Chance"],
            [
                [e.text, e.first, e.second, str(e.count), f"{e.weight:.4f}", percent(e.chance, 1)]
                for e in result.edges
            ],
        ),
        Table(
            "The edges that most part the two nearest profiles",
            ["From", "To", ">Chance here", "Favours", ">Centinats"],
            [
                [r.first, r.second, percent(r.chance, 1), r.favours, f"{r.centinats:.3f}"]
                for r in result.reasons
            ],
        ),
        Table(
            "Limit probabilities",
            ["Text", "Word", ">Probability"],
            [[limit.text, limit.word, f"{limit.probability:.4f}"] for limit in limits],
        ),
        Table(
            "Each play against each profile",
            ["Play", *(f">{name[:6]}" for name in profiles), "Nearest"],
            [
                [
                    play.title + " *" * (not play.secure),
                    *(f"{h:.1f}" for h in play.entropies.values()),
                    play.nearest,
                ]
                for play in result.plays
            ],
            "* Shared or in doubt. A secure play is held out of its author's profile. A short play "
            "lies further from every profile, so compare along a row, not down a column.",
        ),
    ]
    figures = {}
    if result.edges:
        figures["network"] = Drawing(
            "Each network, with its edges' counts.", "networks.drawn", result
        )
    if result.plays:
        figures["plays"] = Drawing("Each play against each profile.", "networks.plays", result)
    lead = []
    if result.reasons:
        lead.append(
            f"The nearest profile is {result.entropies[0].b}'s. For how far to trust that, use "
            "`playhand attribute --method networks`."
        )
    return Page(
        title=f"Word adjacency networks, on {len(result.words)} words",
        records=map(vars, result.edges or result.entropies),
        lead=lead,
        tables=tables,
        figures=figures,
    )
