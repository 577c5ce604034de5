"""The commands for the counts that scholars have made by hand."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

import playhand
from playhand.cli.output import Output
from playhand.cli.shared import CATALOGUE, SCREEN, Candidates, Near, Own, Part, app

AnyText = Annotated[
    str | None, Parameter(help='A file, - for standard input, or a title such as "Henry VIII".')
]


@app.command
def verse(
    text: AnyText = None,
    /,
    *,
    by: Annotated[str, Parameter(help="line, scene, act, whole, or a number of words.")] = "scene",
    part: Part = None,
    candidates: Candidates = None,
    date: Near = None,
    own: Own = CATALOGUE,
    out: Output = SCREEN,
) -> None:
    """Scan the verse, and count feminine endings, run-on lines, rhymes and pauses.

    With no text, give the rates of every work in the catalogue.

    Example: playhand verse "Henry VIII" --candidates Shakespeare,Fletcher
    """
    out.spare(own.corpus, text)
    out.write(playhand.verse(text, by=by, part=part, candidates=candidates, date=date, **vars(own)))


@app.command
def markers(
    text: AnyText = None,
    /,
    *,
    by: Annotated[str, Parameter(help="scene, act, whole, or a number of words.")] = "scene",
    part: Part = None,
    candidates: Candidates = None,
    date: Near = None,
    file: Path | None = None,
    show: str | None = None,
    own: Own = CATALOGUE,
    out: Output = SCREEN,
) -> None:
    """Count ye, hath, 'em, oaths and other markers, beside each candidate's habits.

    With no text, find the markers that best part two candidates.

    Example: playhand markers "Henry VIII" --candidates Shakespeare,Fletcher --show ye

    Args:
        file: Your own markers, one on each line, as in "oaths: push, tush".
        show: Only these markers or groups, with the line of every use.
    """
    out.spare(own.corpus, text, file)
    out.write(
        playhand.markers(
            text,
            by=by,
            part=part,
            candidates=candidates,
            date=date,
            file=file,
            show=show,
            **vars(own),
        )
    )


@app.command
def directions(
    text: AnyText = None,
    /,
    *,
    part: Part = None,
    candidates: Candidates = None,
    date: Near = None,
    author: str | None = None,
    formula: str | None = None,
    own: Own = CATALOGUE,
    out: Output = SCREEN,
) -> None:
    """Count the formulas of stage directions, such as "Enter A and B, meeting".

    With no text, give every author's rates.

    Example: playhand directions "Timon of Athens" --candidates Shakespeare,Middleton

    Args:
        author: Find the formulas that mark out this author's plays.
        formula: List every use of this one. A capital letter stands for a person.
    """
    out.spare(own.corpus, text)
    out.write(
        playhand.directions(
            text,
            part=part,
            candidates=candidates,
            date=date,
            author=author,
            formula=formula,
            **vars(own),
        )
    )
