"""A sentence for the methods section of a paper."""

from pathlib import PurePath
from typing import cast

from playhand.tasks.result import Result

DONE = {
    **dict.fromkeys(["attribute", "annotate"], "Authorship was tested"),
    "shares": "Changes of hand were sought by a sequence model over the verdict's scores",
    "validate": "Accuracy was measured on held-out works",
    "claims": "Each claim was retested against its author's contemporaries",
    "compare": "The editions were aligned word by word in regular spelling",
    "editions": "The editions were collated, and their differences measured",
    "distance": "Edit distances were computed",
    "warp": "The editions were aligned by dynamic time warping",
    "delta": "Distances were computed from the rates of the commonest terms",
    "zeta": "Marker words were chosen by Zeta",
    "networks": "Word adjacency networks were compared by relative entropy",
    "phrases": "Rare phrases and collocations were sought in regular spelling",
    "search": "The corpus was searched in regular spelling",
    "entropy": "The entropy of the letters was estimated",
    "verse": "The verse was scanned automatically",
    **dict.fromkeys(["markers", "parting"], "Linguistic markers were counted"),
    "directions": "The formulas of the stage directions were counted",
}
METHODS = {
    "verdict": "a shrunken linear discriminant on common words and word pairs",
    "delta": "Delta",
    "zeta": "Zeta",
    "networks": "word adjacency networks",
    "phrases": "rare phrases",
    "markers": "linguistic markers",
    "verse": "verse tests",
}
MOST_NAMED = 4
_TEXTS = {"text", "texts", "a", "b"}


def sentence(result: Result) -> str:
    made = result.provenance
    settings = {name: own for name, own in made.settings.items() if name not in _TEXTS}
    settings |= cast(dict[str, object], settings.pop("method_settings", {}))
    texts = [name for name in made.hashes if name != "reference table"]
    said = f"{DONE.get(result.task, 'The data were listed')} with Playhand {made.version}"
    if texts:
        said += f", in {' and '.join(texts) if len(texts) <= MOST_NAMED else f'{len(texts)} texts'}"
    if method := METHODS.get(str(settings.get("method")).strip().lower()):
        said += f", by {method}, with probabilities calibrated on held-out plays"
        del settings["method"]
    settings["held_out"] = getattr(result, "held_out", None)
    listed = (
        f"{name.replace('_', ' ')}: {_shown(name, own)}"
        for name, own in settings.items()
        if own not in (None, "", [], ())
    )
    return f"{said} ({'; '.join(listed)}).".replace(" ()", "")


def _shown(name: str, value: object) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(map(str, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return PurePath(str(value)).name if name in ("file", "corpus") else str(value)
