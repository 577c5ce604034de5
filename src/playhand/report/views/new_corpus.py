from dataclasses import replace

from playhand.corpus.listing import TITLE
from playhand.report.page import Page, Table
from playhand.report.writers import as_csv
from playhand.tasks.new_corpus import Listing


def page(result: Listing) -> Page:
    table = Table("Texts", list(result.texts[0]), [list(row.values()) for row in result.texts])
    bare = Page(TITLE, result.texts, ["Save it with -o and a name that ends in .csv."], [table])
    return replace(bare, formats={"csv": lambda: f"{TITLE}\n{as_csv(bare)}"})
