"""The application, and the options that several commands share."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import App, Parameter

import playhand
from playhand.cli.output import Output

app = App(
    name="playhand",
    help="Who wrote which part of an early modern play, and how do its editions differ?\n\n"
    'Try: playhand attribute "Henry VIII", or playhand compare lear@q1 lear@f',
    version=playhand.__version__,
    default_parameter=Parameter(negative=()),
    help_format="plaintext",
)
app.register_install_completion_command()
corpus = App(name="corpus", help="Add books, fetch texts, and rebuild the tables that ship.")
app.command(corpus)

TextName = Annotated[
    str,
    Parameter(
        help='A file, - for standard input, or a title such as "Henry VIII" or lear@q1.',
    ),
]
Part = Annotated[
    str | None, Parameter(help="Only these acts, scenes or lines, as in 3.2, 1.1-2.3 or 3.2.1-204.")
]
Method = Annotated[
    str, Parameter(help="verdict, delta, zeta, networks, phrases, markers or verse.")
]
Settings = Annotated[
    str, Parameter(help="Change the method's settings, as in window=10,rule=talk.")
]
Date = Annotated[str | None, Parameter(help="Only works of this year, or of years as 1590-1610.")]
Genre = Annotated[str | None, Parameter(help="Only comedy, tragedy, history, masque and so on.")]
WordList = Annotated[str | None, Parameter(help="Just these words: a file, or as with,and,one,in.")]
Near = Annotated[int | None, Parameter(help="Consider those writing near this year.")]
CANDIDATES = "Authors parted by commas, or a group: eight, benchmark or all."
Candidates = Annotated[str | None, Parameter(help=CANDIDATES)]
Among = Annotated[
    Literal["all", "catalogue", "books"],
    Parameter(help="Look in the catalogue, the books that you have added, or both."),
]
SCREEN = Output()


@Parameter(name="*", group="Your own corpus")
@dataclass(frozen=True)
class Own:
    corpus: Path | None = None
    """A folder of files named Author_Title.txt, or a list of them, in place of the catalogue."""
    spelling: Literal["regular", "printed"] = "regular"
    """Choose printed for a corpus that is not in English."""


CATALOGUE = Own()


@Parameter(name="*", group="Where the work is done")
@dataclass(frozen=True)
class Where:
    cores: int | None = None
    """How many of this machine's to use. By default, up to four."""
    scheduler: str | None = None
    """The address of a Dask cluster to use instead, as in tcp://127.0.0.1:8786."""


HERE = Where()
