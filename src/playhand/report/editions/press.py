"""Press variants, as sentences and tables."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from playhand.collation.press import EditionCopies, PressVariant
from playhand.report.editions.stemma import with_sigla
from playhand.report.page import Table, in_words, several, without
from playhand.report.places import Linked, Place


def summary(editions: Sequence[EditionCopies], variants: Sequence[PressVariant]) -> list[str]:
    said = []
    for edition in editions:
        found = [variant for variant in variants if variant.edition == edition.edition]
        opening = f"{in_words(edition.copies)} are taken as copies of one edition."
        if found:
            said.append(
                f"{opening} Damage apart, they differ in {several(len(found), 'place')}, "
                f"{sum(variant.substantive for variant in found):,} of them in substance. Each is "
                "a press variant or a transcriber's error: check it against the page."
            )
            said += _busiest(found)
        else:
            said.append(f"{opening} They are the same wherever they can be read.")
    return said


def tables(
    editions: Sequence[EditionCopies], variants: Sequence[PressVariant], sigla: list[str]
) -> list[Table]:
    """For each edition, a count for each forme, and the variants by forme and page."""
    found = []
    for edition in editions:
        formes: dict[str, list[PressVariant]] = {}
        for variant in variants:
            if variant.edition == edition.edition:
                formes.setdefault(variant.forme, []).append(variant)
        name = ", ".join(edition.copies)
        caption = f"Lines and pages are those of {edition.edition}."
        if any(formes):
            found.append(
                Table(
                    f"Formes of {name}",
                    ["Forme", ">Variants", ">Substantive", "The commonest division of the copies"],
                    [_forme(forme, some) for forme, some in formes.items()],
                    "A corrected forme has several variants that part the copies in the same way.",
                )
            )
        else:
            caption += " It has no signatures from which to tell the formes."
        rows = [_row(variant, sigla) for some in formes.values() for variant in some]
        columns = ["Forme", "Page", "Line", "Readings", "Substantive", "Damaged"]
        found.append(Table(f"Press variants of {name}", columns, rows, caption))
    return found


def records(variants: Sequence[PressVariant]) -> Iterator[dict[str, Any]]:
    """A row for each reading."""
    for variant in variants:
        for reading in variant.readings:
            yield without(variant, "readings") | vars(reading)


def _busiest(variants: list[PressVariant]) -> list[str]:
    """A sentence on the forme that has most variants, if one stands out."""
    ranked = Counter(variant.forme for variant in variants if variant.forme).most_common(2)
    if len(ranked) < 2 or ranked[0][1] == ranked[1][1]:
        return []
    (forme, most), (_, following) = ranked
    return [f"The forme {forme} has the most, with {most}. No other has more than {following}."]


def _forme(forme: str, variants: list[PressVariant]) -> list[str]:
    divisions = (" | ".join(" ".join(r.copies) for r in variant.readings) for variant in variants)
    ((division, count),) = Counter(divisions).most_common(1)
    substantive = sum(variant.substantive for variant in variants)
    return [forme or "unknown", str(len(variants)), str(substantive), f"{division} ({count})"]


def _row(variant: PressVariant, sigla: list[str]) -> list[str]:
    readings = "; ".join(with_sigla(reading.text, reading.copies) for reading in variant.readings)
    substantive = "yes" if variant.substantive else ""
    places = [Place.of_reading(r.start, r.stop, sigla.index(r.copies[0])) for r in variant.readings]
    return [
        variant.forme,
        variant.page,
        Linked(variant.ref, *places[:2]),
        readings,
        substantive,
        " ".join(variant.lost),
    ]
