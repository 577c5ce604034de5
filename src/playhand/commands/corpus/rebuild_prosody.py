"""For maintainers: rewrite the table of syllables and stress."""

from pathlib import Path
from typing import Annotated

from playhand.build.pronunciations import read_dictionary
from playhand.build.prosody import learn, pack
from playhand.commands.shared.declaration import Option, command
from playhand.commands.shared.files import Files, saved_table
from playhand.core.errors import ReadError
from playhand.core.storage import from_file
from playhand.corpus.corpus import CATALOGUE
from playhand.corpus.editions import map_editions
from playhand.metre import prosody
from playhand.readers.content import decoded
from playhand.report.result import provenance


@command()
def rebuild_prosody(
    dictionary: Annotated[str | Path, Option("The CMU Pronouncing Dictionary's data file.")],
) -> Files:
    """Rewrite the package's table of prosody, from the CMU dictionary's file and the texts.

    Example: playhand corpus rebuild-prosody cmudict.dict
    """
    known = from_file(
        Path(dictionary), lambda file, name: read_dictionary(decoded(file.read(), name))
    )
    if not known:
        raise ReadError(f"{dictionary} has no pronunciations. Give the file cmudict.dict.")
    firsts = [work.edition for work in CATALOGUE.members]
    content = pack(learn(list(map_editions(lambda text: text, firsts, "Reading")), known))
    table = saved_table("prosody table", f"metre/data/{prosody.TABLE}", content)
    notes = ["The verse tests depend on it: run `playhand corpus rebuild-habits` next."]
    return Files([table], notes=notes, provenance=provenance(plays=len(firsts), seed=0))
