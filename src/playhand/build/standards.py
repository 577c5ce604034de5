"""Building the tables of the Folger's scenes and lines."""

import csv
import io
import json
from collections.abc import Iterable, Mapping

import numpy as np

from playhand.corpus.catalogue import FOLGER
from playhand.corpus.lines import line_hashes
from playhand.corpus.standard import OPENING_WORDS, SceneStart
from playhand.texts import Text


def scenes_table(folger: Mapping[str, Text]) -> bytes:
    file = io.StringIO()
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(["work", *SceneStart._fields])
    for work, text in folger.items():
        for ref, start, stop in text.scenes:
            opening = " ".join(text.spoken.printed[start : start + OPENING_WORDS])
            writer.writerow([work, ref, opening, "" if start else FOLGER, stop - start])
    return file.getvalue().encode()


def lines_table(standards: Mapping[str, Text]) -> bytes:
    arrays = {}
    for work, text in standards.items():
        arrays[f"{work} words"] = np.frombuffer(line_hashes(text.spoken.regular), np.uint8)
        arrays[f"{work} lines"] = np.diff(text.line_numbers, prepend=0).astype(np.int16)
    file = io.BytesIO()
    np.savez_compressed(file, allow_pickle=False, **arrays)
    return file.getvalue()


def alignments_table(texts: Iterable[Text]) -> bytes:
    """The scenes and lines of some `standardised` texts. Lines are kept as steps, to deflate."""
    entries, steps, start = {}, [], 0
    for text in texts:
        steps.append(np.diff(text.standard_lines, prepend=0).astype(np.int16))
        lines = start, start + len(text.standard_lines)
        entries[text.sha256] = {"scenes": text.scenes, "numbering": text.numbering, "lines": lines}
        start = lines[1]
    packed = np.frombuffer(json.dumps(entries).encode(), np.uint8)
    np.savez_compressed(file := io.BytesIO(), entries=packed, steps=np.concatenate(steps))
    return file.getvalue()
