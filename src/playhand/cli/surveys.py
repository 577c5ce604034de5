"""The commands that put the methods to the scholars' questions."""

from pathlib import Path

import playhand
from playhand.cli.habits import AnyText
from playhand.cli.output import Output
from playhand.cli.shared import CATALOGUE, SCREEN, Own, app


@app.command
def claims(
    title: str | None = None,
    /,
    *,
    file: Path | None = None,
    own: Own = CATALOGUE,
    out: Output = SCREEN,
) -> None:
    """Retest published attributions, or your own.

    With no title, retest them all, beside made-up claims that are known to be true or false.

    Example: playhand claims "Arden of Faversham"

    Args:
        title: Only the claims about this play.
        file: A list of your own claims, with the columns text, author and part.
    """
    out.spare(own.corpus, file)
    out.write(playhand.claims(title, file=file, **vars(own)))


@app.command
def editions(a: AnyText = None, b: AnyText = None, /, *, out: Output = SCREEN) -> None:
    """Say how two editions relate, and where a difference is error or revision.

    With none, survey every quarto and Folio pair.

    Example: playhand editions lear@q1 lear@f
    """
    out.spare(a, b)
    out.write(playhand.editions(a, b))
