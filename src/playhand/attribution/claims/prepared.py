"""The controls and the variations on Henry VI, which ship ready since each needs many trials.

They serve only while the verdict's table and the catalogue's claims are those they came from.
"""

import hashlib
import json
from dataclasses import asdict
from functools import cache
from importlib.resources import files
from typing import Any

from playhand.attribution import prepared
from playhand.attribution.claims import controls as fresh_controls
from playhand.attribution.claims import marlowe
from playhand.attribution.claims.controls import Control
from playhand.attribution.claims.marlowe import Variation
from playhand.attribution.claims.status import Status
from playhand.corpus.catalogue import catalogued
from playhand.corpus.retests import Retest, published

TABLE = "claims.json"


def controls() -> list[Control]:
    if not _shipped():
        return fresh_controls.controls()
    return [Control(**row) for row in _shipped()["controls"]]


def variations(retests: list[Retest]) -> list[Variation]:
    """The variations on those of some published claims that give Henry VI to Marlowe."""
    claims = marlowe.claims_for_him(retests)
    if not claims:
        return []
    if not _shipped():
        return list(marlowe.variations(claims))
    works = [catalogued()[claim.text].edition.title for claim in claims]
    rows = (row | {"status": Status(row["status"])} for row in _shipped()["marlowe"])
    return [Variation(**row) for row in rows if row["title"] in works]


def claims_table() -> bytes:
    """The table, worked out afresh."""
    found = marlowe.variations(marlowe.claims_for_him(published(None)))
    table = {
        "stamp": _stamp(),
        "controls": list(map(asdict, fresh_controls.controls())),
        "marlowe": list(map(asdict, found)),
    }
    return (json.dumps(table, indent=1) + "\n").encode()


@cache
def _shipped() -> dict[str, Any]:
    table = json.loads((files("playhand.attribution") / "data" / TABLE).read_bytes())
    return table if table["stamp"] == _stamp() else {}


def _stamp() -> str:
    verdict = (files("playhand.attribution") / "data" / prepared.TABLE).read_bytes()
    sources = prepared.stamp(), marlowe.claims_for_him(published(None))
    return hashlib.sha256(verdict + repr(sources).encode()).hexdigest()
