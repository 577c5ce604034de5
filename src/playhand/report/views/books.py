from playhand.report.page import Page, Table, several
from playhand.tasks.books import Books

BOOKS_SHOWN = 20


def page(result: Books) -> Page:
    rows = [[b.title, b.author, str(b.date or ""), f"{b.words:,}"] for b in result.books]
    columns, more = ["Title", "Author", ">Date", ">Words"], len(rows) > BOOKS_SHOWN
    return Page(
        f"The store has {several(result.total_books, 'book')}, of {result.total_words:,} words",
        map(vars, result.books),
        [f"It is kept in {result.folder}"],
        [
            Table("Books", columns, rows[:BOOKS_SHOWN], "HTML and CSV have them all." * more),
            Table("Skipped", ["File", "Why"], [[own.file, own.reason] for own in result.skipped]),
        ],
        [Table("Every book", columns, rows * more)],
    )
