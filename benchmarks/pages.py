"""Writing what a benchmark measures into the manual."""

from collections.abc import Iterable, Sequence
from pathlib import Path

DOCS = Path(__file__).parents[1] / "docs"


def markdown(rows: Iterable[Sequence[object]]) -> str:
    """A table whose first row is its head. A heading that starts with > is set to the right."""
    head, *body = ([str(cell) for cell in row] for row in rows)
    rule = ["--:" if column.startswith(">") else "---" for column in head]
    head = [column.lstrip(">") for column in head]
    return "\n".join(f"| {' | '.join(row)} |" for row in [head, rule, *body])


def publish(name: str, content: str | Iterable[Sequence[object]]) -> None:
    """Print a table or a sentence, and put it between `<!-- made: name -->` and `<!-- end -->`."""
    text, opening = (
        content if isinstance(content, str) else markdown(content),
        f"<!-- made: {name} -->",
    )
    print(f"\n{name}\n\n{text}", flush=True)
    (path,) = (path for path in DOCS.glob("*.md") if opening in path.read_text("utf-8"))
    before, _, rest = path.read_text("utf-8").partition(opening)
    path.write_text(f"{before}{opening}\n{text}\n{rest[rest.index('<!-- end -->') :]}", "utf-8")
