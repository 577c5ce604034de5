"""The titles of the texts that a study counts, as cells that lead to them."""

from collections.abc import Sequence

from playhand.attribution.studies.documents import Document
from playhand.report.places import Linked, Place


def title_cells(documents: Sequence[Document]) -> dict[str, str]:
    """The tested texts come first, as they were given. A row of an imported table has no text."""
    return {
        d.title: Linked(d.title, Place(text=d.work or at)) if d.sha256 else d.title
        for at, d in enumerate(documents)
    }
