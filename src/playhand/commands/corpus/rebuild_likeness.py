"""For maintainers: rewrite the table that tells an accident from a variant."""

from pathlib import Path
from typing import Annotated

from playhand.build import likeness as learning
from playhand.collation.likeness.table import TABLE, pack
from playhand.collation.witness import Witness
from playhand.commands.shared.declaration import Option, command
from playhand.commands.shared.files import Files, saved_table
from playhand.core.errors import ReadError
from playhand.core.progress import track
from playhand.corpus.corpus import CATALOGUE
from playhand.corpus.editions import read_edition


@command()
def rebuild_likeness(
    labels: Annotated[str | Path, Option("The labelled pairs of readings.")],
) -> Files:
    """Learn the collation's table of likeness again, into the installed package.

    Example: playhand corpus rebuild-likeness benchmarks/likeness-labels.csv
    """
    try:
        examples = learning.read_labels(Path(labels))
    except (OSError, KeyError, ValueError) as error:
        raise ReadError(
            f"{labels} is not a table of labelled readings. Give benchmarks/likeness-labels.csv."
        ) from error
    works = list(filter(learning.is_counted, CATALOGUE.members))
    counts = learning.Counts()
    for work in track(works, "Counting words", len(works)):
        counts.add(Witness("", read_edition(work.edition)))
    content = pack(learning.taught(learning.counted(counts), examples))
    return Files([saved_table("table of likeness", f"collation/likeness/data/{TABLE}", content)])
