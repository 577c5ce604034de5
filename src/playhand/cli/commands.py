"""Each command hands its arguments to the task of the same name."""

from typing import Annotated, Literal

from cyclopts import Parameter

import playhand
from playhand.cli.output import Output, tell
from playhand.cli.shared import (
    CANDIDATES,
    CATALOGUE,
    HERE,
    SCREEN,
    Candidates,
    Method,
    Near,
    Own,
    Part,
    Settings,
    TextName,
    Where,
    app,
)


@app.command
def attribute(
    text: TextName,
    /,
    *,
    by: Annotated[str, Parameter(help="scene, act, whole, or a number of words.")] = "scene",
    part: Part = None,
    candidates: Candidates = None,
    date: Near = None,
    method: Method = "verdict",
    settings: Settings = "",
    evidence: Annotated[
        bool, Parameter(help="Add every method's opinion, and the lines behind it.")
    ] = False,
    own: Own = CATALOGUE,
    out: Output = SCREEN,
) -> None:
    """Say who wrote each scene, and how sure that is.

    Example: playhand attribute "Henry VIII" -o henry.html
    """
    out.spare(own.corpus, text)
    out.write(
        playhand.attribute(
            text,
            by=by,
            part=part,
            candidates=candidates,
            date=date,
            method=method,
            settings=settings,
            evidence=evidence,
            **vars(own),
        )
    )


@app.command
def annotate(
    text: TextName,
    /,
    *,
    part: Part = None,
    candidates: Candidates = None,
    date: Near = None,
    method: Method = "verdict",
    parallels: Annotated[bool, Parameter(help="Mark rare parallels too, from the index.")] = False,
    own: Own = CATALOGUE,
    out: Output = SCREEN,
) -> None:
    """Judge a passage as a whole, and show it with the evidence marked.

    Example: playhand annotate "Henry VIII" --part 3.1 -o scene.html
    """
    out.spare(own.corpus, text)
    out.write(
        playhand.annotate(
            text,
            part=part,
            candidates=candidates,
            date=date,
            method=method,
            parallels=parallels,
            **vars(own),
        )
    )


@app.command
def serve(*, port: int = 8623, no_browser: bool = False) -> None:
    """Open the workbench in your browser. It serves this computer only.

    Example: playhand serve --port 8000

    Args:
        port: Where to listen. With 0, any free port will do.
        no_browser: Only print the address.
    """
    playhand.serve(
        port=port,
        browser=not no_browser,
        ready=lambda address: tell(f"The workbench is at {address} (Ctrl+C stops it)"),
    )


@app.command
def shares(
    text: TextName,
    /,
    *,
    part: Part = None,
    candidates: Candidates = None,
    date: Near = None,
    own: Own = CATALOGUE,
    out: Output = SCREEN,
) -> None:
    """Find where the hand changes, with no regard to scenes.

    Example: playhand shares "Henry VIII" -o shares.pdf
    """
    out.spare(own.corpus, text)
    out.write(playhand.shares(text, part=part, candidates=candidates, date=date, **vars(own)))


@app.command
def compare(
    *texts: TextName,
    part: Part = None,
    kinds: str | None = None,
    same_line: float = 0.5,
    sigla: str | None = None,
    out: Output = SCREEN,
) -> None:
    """Collate two or more editions, and tell real variants from spelling.

    Example: playhand compare lear@q1 lear@f -o lear.html

    Args:
        kinds: List only these kinds, as in moved,speaker; or substantive; or all.
        same_line: The share of a line's words that the other edition must have to have the line.
        sigla: Short names for the editions, as in Q,F.
    """
    out.spare(*texts)
    out.write(playhand.compare(*texts, part=part, kinds=kinds, same_line=same_line, sigla=sigla))


@app.command
def distance(
    first: str,
    second: str,
    /,
    *,
    by: Literal["character", "word"] = "character",
    out: Output = SCREEN,
) -> None:
    """Count the edits that turn one reading into another, and show them.

    Example: playhand distance "I have, sir, a son" "I have a son, sir" --by word

    Args:
        first: Some words in quotation marks, a file, or an edition such as lear@q1.
        second: The same.
        by: What one edit adds, removes or changes.
    """
    out.spare(first, second)
    out.write(playhand.distance(first, second, by=by))


@app.command
def warp(
    a: TextName,
    b: TextName,
    /,
    *,
    part: Part = None,
    words: Annotated[
        str | None, Parameter(help="Only these words of the first, as in 1-600.")
    ] = None,
    out: Output = SCREEN,
) -> None:
    """Plot how two editions line up, word against word, by dynamic time warping.

    Example: playhand warp hamlet@q1 hamlet@f --words 1-600 -o opening.png
    """
    out.spare(a, b)
    out.write(playhand.warp(a, b, part=part, words=words))


@app.command
def validate(
    *,
    method: Annotated[
        str, Parameter(help="A method, several parted by commas, or all.")
    ] = "verdict",
    settings: Settings = "",
    candidates: Annotated[str, Parameter(help=CANDIDATES)] = "eight",
    words: Annotated[int, Parameter(alias="--by", help="The length of each segment.")] = 2000,
    seed: Annotated[int, Parameter(help="The seed for resampling works.")] = 0,
    where: Where = HERE,
    own: Own = CATALOGUE,
    out: Output = SCREEN,
) -> None:
    """Measure how often a method is right on works that it has not seen.

    Example: playhand validate --candidates benchmark --words 1000
    """
    out.spare(own.corpus)
    out.write(
        playhand.validate(
            method=method,
            settings=settings,
            candidates=candidates,
            words=words,
            seed=seed,
            **vars(where),
            **vars(own),
        )
    )


@app.command
def text(
    text: TextName,
    /,
    *,
    part: Part = None,
    spelling: Annotated[
        Literal["printed", "regular"], Parameter(help="As in the source, or as it is counted.")
    ] = "printed",
    explain: Annotated[bool, Parameter(help="Show how the file was read.")] = False,
    out: Output = SCREEN,
) -> None:
    """Show the spoken text, a line per line.

    Example: playhand text lear@q1 --spelling regular
    """
    out.spare(text)
    out.write(playhand.text(text, part=part, spelling=spelling, explain=explain))


@app.command
def catalogue(
    title: str | None = None,
    /,
    *,
    author: str | None = None,
    date: str | None = None,
    genre: str | None = None,
    source: str | None = None,
    standing: str | None = None,
    disputed: bool = False,
    incomplete: bool = False,
    canons: bool = False,
    out: Output = SCREEN,
) -> None:
    """List the works, with their editions and the claims made for them.

    Example: playhand catalogue --source "New Oxford"

    Args:
        title: A title, or some words of one.
        author: Only works claimed for this author.
        date: A year, or years as 1590-1600.
        genre: comedy, tragedy, history, masque and so on.
        source: Only claims made here, as in "Oxford 1986" or "First Folio".
        standing: secure, agreed, contested, unconfirmed, rejected or collected.
        disputed: Only works that are shared, anonymous or in doubt.
        incomplete: Only works with a file that lacks some text.
        canons: List the authors who can be candidates.
    """
    result = playhand.catalogue(
        title,
        author=author,
        date=date,
        genre=genre,
        source=source,
        standing=standing,
        disputed=disputed,
        incomplete=incomplete,
        canons=canons,
    )
    out.write(result)
