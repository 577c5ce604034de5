"""What an editor can decide, and the house style."""

from dataclasses import dataclass, field, fields
from functools import cached_property

from playhand.collation.kinds import DiffKind
from playhand.editing.anchors import Anchor, letters

THIS_EDITION = "this edn"
ACTIONS = ("adopt", "emend", "direction", "speaker", "correct", "kind", "join", "align", "omit")
QUALIFIERS = {
    "spelt": ("adopt",),
    "reads": ("adopt", "align"),
    "source": ("emend", "direction", "speaker"),
    "witness": ("correct", "kind"),
}
"""The actions with which each goes."""
KINDS = [kind.value for kind in DiffKind if kind is not DiffKind.SAME]


@dataclass(frozen=True)
class Decision:
    """One of the ACTIONS, or a note, or both, at some words."""

    line: str = ""
    """Where the words stood when it was made. It is for the reader, and never finds them."""
    before: str = ""
    words: str = ""
    after: str = ""
    repeated: bool = False
    adopt: str | None = None
    """The siglum of the witness whose reading goes into the text."""
    spelt: str | None = None
    """How that reading is to be printed."""
    emend: str | None = None
    direction: str | None = None
    speaker: str | None = None
    source: str | None = None
    """Who first proposed an emendation, direction or speaker."""
    correct: str | None = None
    """What the book really has. The words and their context are then those of `witness`."""
    kind: str | None = None
    witness: str | None = None
    join: bool = False
    align: str | None = None
    """The siglum of the witness in which `reads` stands against these words."""
    reads: str | None = None
    omit: bool = False
    note: str | None = None

    @property
    def anchor(self) -> Anchor:
        return Anchor(self.words, self.before, self.after, self.repeated)

    @property
    def given(self) -> dict[str, str | bool]:
        """The fields that are set."""
        values = ((each, getattr(self, each.name)) for each in fields(self))
        return {each.name: value for each, value in values if value != each.default}

    @cached_property
    def action(self) -> str:
        given = self.given
        return next((name for name in ACTIONS if name in given), "note")

    def fault(self) -> tuple[str, str] | None:
        """The field that is wrong and the remedy, if what it asks makes no sense."""
        given = self.given
        actions = [name for name in ACTIONS if name in given]
        if actions[1:]:
            return actions[1], f"Make {actions[0]} and {actions[1]} two decisions."
        if not actions and not self.note:
            return "", f"Say what is decided, with one of {', '.join(ACTIONS)} or note."
        for name, allowed in QUALIFIERS.items():
            if name in given and self.action not in allowed:
                return name, f"Leave out {name}, which goes only with {' or '.join(allowed)}."
        if self.kind is not None and self.kind not in KINDS:
            return "kind", f"There is no kind {self.kind!r}. Choose from {', '.join(KINDS)}."
        if self.align is not None and self.reads is None:
            return "align", f"Add reads, with the words of {self.align} that belong here."
        if self.correct is not None and not (self.witness and letters(self.correct)):
            return "correct", "Give correct at least one word, and name the witness that has it."
        return None


@dataclass(frozen=True)
class Style:
    """The house style of the apparatus."""

    omitted: str = "not in"
    subst: bool = False
    """Whether to mark a witness that has a reading in another spelling."""
    order: list[str] = field(default_factory=list)
    """The sigla that are cited first. The rest follow in the order of the witnesses."""
    number_every: int = 5
