from playhand.report.page import Page, Table
from playhand.tasks.text import SpokenText


def page(result: SpokenText) -> Page:
    rows = [[line.ref, line.speaker, line.text] for line in result.lines]
    marked = [[words.only_in, words.ref, words.text] for words in result.one_sided]
    return Page(
        title=result.title,
        records=[vars(line) for line in result.lines],
        tables=[
            Table("The spoken text", ["Line", "Speaker", "Text"], rows),
            Table("Marked as in one early edition only", ["Edition", "Line", "Words"], marked),
        ],
        plain="".join(f"{line.text}\n" for line in result.lines),
    )
