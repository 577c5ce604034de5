"""For maintainers: rewrite the reference table and the Folger's scenes and lines."""

from playhand.build.counts import reference_tables
from playhand.build.standards import alignments_table, lines_table, scenes_table
from playhand.commands.shared.declaration import command
from playhand.commands.shared.files import Files, saved_table
from playhand.commands.shared.options import Cores, Scheduler
from playhand.core.progress import track
from playhand.core.workers import working_on
from playhand.corpus import alignments, copies, lines, standard
from playhand.corpus.corpus import CATALOGUE
from playhand.corpus.editions import read_edition
from playhand.features import terms


@command()
def rebuild(*, cores: Cores = None, scheduler: Scheduler = None) -> Files:
    """Count the catalogue's texts again, into the installed package.

    Example: playhand corpus rebuild
    """
    editions = [e for work in CATALOGUE.members for e in work.editions if e.siglum == "folger"]
    folger = {e.work: read_edition(e) for e in track(editions, "Reading Folger", len(editions))}
    files = [
        saved_table("scene starts", f"corpus/data/{standard.FOLGER_SCENES}", scenes_table(folger)),
        saved_table("line numbers", f"corpus/data/{lines.TABLE}", lines_table(folger)),
    ]
    standard.standard_starts.cache_clear()
    known = [CATALOGUE.works[work] for work in standard.standard_starts()]
    editions = [edition for work in known for edition in work.editions]
    aligned = (
        alignments.standardised(read_edition(edition), edition.work)
        for edition in track(editions, "Aligning editions", len(editions))
    )
    path = f"corpus/data/{alignments.TABLE}"
    files.append(saved_table("alignments", path, alignments_table(aligned)))
    alignments.shipped.cache_clear()
    with working_on(cores, scheduler):
        counts, prints = reference_tables()
    for name, content in zip(terms.TABLES, counts, strict=True):
        files.append(saved_table("reference table", f"features/data/{name}", content))
    files.append(saved_table("fingerprints", f"corpus/data/{copies.TABLE}", prints))
    return Files(
        files, notes=["The verdict depends on it: run `playhand corpus rebuild-verdict` next."]
    )
