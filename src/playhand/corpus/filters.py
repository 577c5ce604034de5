"""Choosing works by date and genre."""

import re
from collections.abc import Iterable

from playhand.corpus.catalogue import Work, works
from playhand.errors import RequestError


def in_years(found: list[Work], date: str | int | None) -> list[Work]:
    if date is None:
        return found
    years = re.fullmatch(r"\s*(\d{4})(?:\s*[-–]\s*(\d{4}))?\s*", str(date))
    if not years or (years[2] or years[1]) < years[1]:
        raise RequestError(f"Cannot read the date {date!r}. Give a year, or years as 1590-1600.")
    return [work for work in found if int(years[1]) <= work.date <= int(years[2] or years[1])]


def in_genre(found: list[Work], genre: str | None) -> list[Work]:
    genres = choices("genre", genre, (work.genre for work in works().values()))
    return [work for work in found if work.genre in genres]


def choices(kind: str, wanted: str | None, known: Iterable[str]) -> set[str]:
    """The known values that hold the typed words; with none typed, all."""
    values = set(known)
    typed = set(re.findall(r"\w+", (wanted or "").lower()))
    chosen = {value for value in values if typed <= set(re.findall(r"\w+", value.lower()))}
    if not chosen:
        raise RequestError(f"There is no {kind} {wanted!r}. Choose {', '.join(sorted(values))}.")
    return chosen
