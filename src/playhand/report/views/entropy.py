from itertools import groupby, islice

from playhand.report.page import Drawing, Page, Table, percent
from playhand.tasks.entropy import Entropies, Frequency

BIGRAMS_SHOWN = 15


def page(result: Entropies) -> Page:
    orders = [
        [
            o.text,
            str(o.context),
            f"{o.bits:.3f}",
            percent(o.redundancy, 1),
            f"{o.bits_as_counted:.3f}",
        ]
        for o in result.orders
    ]
    relative = [[d.a, d.b, f"{d.letters:.4f}", f"{d.bigrams:.4f}"] for d in result.relative]
    return Page(
        title="Entropy of " + " and ".join(dict.fromkeys(order.text for order in result.orders)),
        records=map(vars, result.orders),
        lead=[
            "With 27 signs equally likely, the letters and the space, each would carry 4.755 bits."
        ],
        tables=[
            Table(
                "Bits per sign, given the signs before it",
                ["Text", ">Context", ">Held out", ">Redundancy", ">As counted"],
                orders,
                "Quote the held-out figure. The last column falls towards 0 in any text, since a "
                "long context is seldom seen twice.",
            ),
            Table("Relative entropy, in bits", ["From", "To", ">Letters", ">Bigrams"], relative),
            _frequencies("Letters", result.letters, 26),
            _frequencies("The commonest bigrams", result.bigrams, BIGRAMS_SHOWN),
        ],
        figures={
            "orders": Drawing("Bits per sign at each length of context.", "letters.orders", result),
            "letters": Drawing("The frequency of each letter.", "letters.frequencies", result),
        },
    )


def _frequencies(title: str, frequencies: list[Frequency], most: int) -> Table:
    rows = [
        [f.text, f.letters, f"{f.count:,}", percent(f.share, 2), f"{1 / f.share:,.0f}"]
        for _, own in groupby(frequencies, lambda frequency: frequency.text)
        for f in islice(own, most)
    ]
    return Table(title, ["Text", "Letters", ">Count", ">Share", ">One in"], rows)
