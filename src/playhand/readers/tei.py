"""TEI, as DraCor, the TCP, the Bodleian, the Quartos Archive, the Folger and others write it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import cached_property

from playhand.core.errors import ReadError
from playhand.readers.dialects import as_p5, respace_earlyprint
from playhand.readers.divisions import (
    PARATEXT,
    PERFORMED,
    POEM,
    frame_of,
    has_speech,
    heading_of,
    is_book,
    is_drama,
    kind_of,
    size_of,
)
from playhand.readers.draft import SOFT_HYPHEN, Draft, raised, tidy
from playhand.readers.folger import one_sided, respace
from playhand.readers.headings import read_heading, read_number
from playhand.readers.lacunae import WRITTEN_OUT, lacuna_of, restoration_of, signs_for, written_out
from playhand.readers.revisions import settle_revisions
from playhand.readers.stage import is_narration, sounds_spoken, split_speech
from playhand.readers.xml import ID, Element, tag, text_in
from playhand.texts import Kind
from playhand.texts.pages import Page

UNPRINTED = {"add", "note", "figure", "fw", "desc", "am", "bibl", "wit", "witDetail", "interpGrp"}
"""Later hands, editors' notes and page furniture."""
NOTE_SIGN = re.compile(r"\W*(?:[a-z]|\d+)?\W*")
_UNSPOKEN = {
    *("head", "trailer", "castList", "list", "table", "titlePage", "argument", "epigraph"),
    *("byline", "label", "set", "listPerson", "docAuthor", "docDate"),
}
_DIVISIONS = {"div", "prologue", "epilogue"} | {f"div{level}" for level in range(8)}
_SCENE_ONLY = re.compile(r"Scene \d+")
_LINE_IN_SCENE = re.compile(r"\.(\d{1,5})$")
_THROUGH_LINE = re.compile(r"(?i)(?:f?tln\W?)?(\d{1,6})")
_NUMBERED = re.compile(r"\s*\d{1,2}(?:\.\s*|\s+)(?=[A-Z])")
"""The number of a stanza, or of one of several speakers."""
_TURNED = ("turnover", "turnunder")
_BLOCKS = {"l", "p", "ab", "q", "list"}
_QUOTED = {"q", "quote", "floatingText"}
_PREFERRED = ("corr", "expan", "orig", "lem", "rdgGrp")
_MOST_STRAYS = 0.1
"""The share of a play that may be in paragraphs outside its speeches by a slip of tagging."""


def read_tei(root: Element, name: str) -> Draft:
    """The lines of each outermost <text>."""
    root = as_p5(root)
    texts = [text for text in root.iter("{*}text") if not list(text.iterancestors("{*}text"))]
    if tag(root) not in ("TEI", "TEI.2", "teiCorpus") or not texts:
        raise ReadError(
            f"{name} is XML, but not a TEI text (its root is <{tag(root)}>). "
            "Give TEI, Bosak's XML, a web page, a Word file or plain text."
        )
    draft = Draft()
    settle_revisions(root)
    for text in texts:
        if text.find(".//{*}w") is not None:
            if text.find(".//{*}milestone[@unit='ftln']") is None:
                respace_earlyprint(text)
            else:
                draft.one_sided = one_sided(text) if len(texts) == 1 else {}
                respace(text)
        _Walk(draft, text, _cast(root) if len(texts) == 1 else {}).visit(text)
    return draft.close()


def _cast(root: Element) -> dict[str, str]:
    """The name of each character, by the identifier that `who` gives."""
    return {
        person.get(ID, ""): tidy(person.findtext("{*}persName") or person.text or "")
        for person in root.iter("{*}person", "{*}role")
    }


class _Walk:
    """One pass through a <text>, writing what it meets into a draft."""

    def __init__(self, draft: Draft, text: Element, cast: dict[str, str]) -> None:
        self.draft, self.text, self.cast = draft, text, cast
        self.drama = is_drama(text)
        self.voiced = not self.drama
        """Whether a paragraph here is spoken, rather than a description of the action."""
        self.framed = False
        self.act = 0

    def visit(self, element: Element) -> None:
        name, draft = tag(element), self.draft
        if name == "l":
            self.line(element, Kind.VERSE)
        elif name in ("p", "ab"):
            self.paragraph(element)
        elif name in UNPRINTED or (name != "lb" and element.get("rend") in _TURNED):
            self.skip(element, counted=name in ("note", "add", "fw"))
        elif name == "sp":
            self.speech(element)
        elif name == "speaker":
            self.aside(element, Kind.PREFIX)
        elif name == "stage":
            self.direction(element)
        elif name == "lb":
            draft.break_line(_editors_number(element), within_word=element.get("break") == "no")
            draft.number_line(_through_line(element))
        elif name == "milestone" and element.get("unit") == "ftln":
            kind = Kind.PROSE if element.get("ana") == "#prose" else Kind.VERSE
            draft.begin_line(kind, _editors_number(element))
            draft.number_line(_through_line(element))
        elif name in _QUOTED:
            with self.voice(), nullcontext() if draft.in_line else draft.line(Kind.PROSE):
                self.inside(element)
        elif name in _DIVISIONS and not draft.in_speech:
            self.division(element)
        elif name in ("front", "back"):
            for division in element:
                if self.drama and (has_speech(division) or frame_of(division)):
                    self.division(division, "induction" if name == "front" else "epilogue")
                else:
                    self.skip(division)
        elif name == "group":
            for part in element:
                draft.mark("part")
                if self.drama and tag(part) == "text" and not is_drama(part):
                    self.inset(part)
                else:
                    self.visit(part)
        elif name not in _UNSPOKEN or (name == "list" and (draft.in_speech or not self.drama)):
            self.inline(element, name)
        else:
            self.skip(element)

    def skip(self, element: Element, counted: bool = True, guessed: bool = False) -> None:
        """Set an element aside, but keep count of the pages in it."""
        self.draft.ignore(text_in(element) if counted else "", guessed)
        for furniture in element.iter("{*}pb", "{*}fw"):
            if tag(furniture) == "pb":
                self.draft.turn_page(_page(furniture))
            elif furniture.get("type", "").startswith("sig"):
                printed = (furniture.text or "") + "".join(
                    ("" if tag(child) == "add" else text_in(child)) + (child.tail or "")
                    for child in furniture
                )
                self.draft.signatures[len(self.draft.pages) - 1] = tidy(printed)

    def speech(self, element: Element) -> None:
        draft, who = self.draft, element.get("who", "").replace("#", "").split()
        parts = set(map(tag, element))
        outer, self.voiced = (self.voiced, draft.in_speech, draft.speaker), True
        draft.begin_speech("" if "speaker" in parts else " and ".join(map(self.name, who)))
        if parts & _BLOCKS or not _BLOCKS.isdisjoint(map(tag, element.iter())):
            self.inside(element)
        else:
            with draft.line(Kind.PROSE):
                self.inside(element)
        if "speaker" in parts and len(who) == 1:
            self.cast[who[0]] = draft.speaker
        self.voiced, draft.in_speech, draft.speaker = outer

    def name(self, key: str) -> str:
        return self.cast.get(key) or key.replace("_", " ").title()

    def paragraph(self, element: Element) -> None:
        if self.voiced:
            self.line(element, Kind.PROSE)
        elif self.draft.in_line or not self.is_stray_speech(element):
            self.line(element, Kind.DIRECTION)
        else:
            with self.draft.speech():
                self.line(element, Kind.PROSE)

    def is_stray_speech(self, paragraph: Element) -> bool:
        """Whether a play's paragraph outside any speech is one, as after an entrance it may be."""
        said = tidy(text_in(paragraph))
        if "cent" in paragraph.get("rend", "") and len(said) < 40:
            return False
        if self.describes:
            return sounds_spoken(said, fewest=max(2, len(said.split()) // 10))
        follows = tag(paragraph.getprevious()) in ("stage", "p", "l", "pb")
        return sounds_spoken(said, fewest=1) or (follows and not is_narration(said))

    @cached_property
    def describes(self) -> bool:
        """Whether the text, like a masque, has many paragraphs that describe the show."""
        paragraphs = self.text.iterfind(".//{*}body//{*}p")
        loose = sum(size_of(p) for p in paragraphs if tag(p.getparent()) in _DIVISIONS)
        return loose > _MOST_STRAYS * size_of(self.text)

    def line(self, element: Element, kind: Kind) -> None:
        draft, text = self.draft, element.text or ""
        if numbered := kind is not Kind.DIRECTION and _NUMBERED.match(text):
            draft.ignore(numbered[0])
            element.text = text = text[numbered.end() :]
        if len(element) or draft.in_line or not _is_whole(text):
            with draft.line(kind, _editors_number(element)):
                draft.number_line(_through_line(element))
                self.inside(element)
        elif element.keys():
            draft.number_line(_through_line(element))
            draft.add_line(kind, text, _editors_number(element))
        else:
            draft.add_line(kind, text)

    def aside(self, element: Element, kind: Kind) -> None:
        if not len(element) and _is_whole(text := element.text or ""):
            self.draft.add_aside(kind, text)
        else:
            with self.draft.aside(kind):
                self.inside(element)

    def direction(self, element: Element) -> None:
        """Read a <stage>. One that no editor has numbered may be a letter or speech, mistagged."""
        draft = self.draft
        if element.get("n") or not self.drama or not sounds_spoken(text_in(element), fewest=2):
            self.aside(element, Kind.DIRECTION)
            return
        before, element.text, after = split_speech(element.text or "", whole=not len(element))
        draft.add_aside(Kind.DIRECTION, before)
        with self.voice(), draft.line(Kind.PROSE):
            self.inside(element)
        draft.add_aside(Kind.DIRECTION, after)

    def inline(self, element: Element, name: str) -> None:
        draft = self.draft
        if name == "gap" or (name == "damage" and not len(element) and not element.text):
            draft.add_lacuna(lacuna := lacuna_of(element))
            draft.write(signs_for(lacuna))
        elif name in ("pb", "cb", "milestone"):
            if element.get("break") == "no":
                draft.break_line(None, within_word=True)
            if name == "pb":
                draft.turn_page(_page(element))
            elif element.get("unit", "").lower() == "tln":
                draft.number_line(_through_line(element))
        elif name == "g" and element.get("ref", "").startswith("char:EOL"):
            draft.write(SOFT_HYPHEN)
        elif name in ("choice", "app", "rdgGrp") or _holds_its_expansion(element, name):
            readings = [child for child in element if tag(child) not in UNPRINTED]
            preferred = [child for best in _PREFERRED for child in readings if tag(child) == best]
            for reading in (preferred or readings)[:1]:
                self.inline(reading, tag(reading))
        elif element.get("rend") in ("sup", "superscript") and not len(element):
            draft.write(raised(element.text or ""))
        elif name in ("item", "salute", "signed") and not draft.in_line:
            self.line(element, Kind.PROSE if self.voiced else Kind.DIRECTION)
        elif name not in ("ref", "num") or not is_pointer(element):
            if _is_restored(element, name):
                draft.add_lacuna(restoration_of(element))
            self.inside(element)

    def inside(self, element: Element) -> None:
        if self.draft.in_line:
            self.write(unpadded(element.text, element, next(iter(element), None)))
        for child in element:
            self.visit(child)
            if self.draft.in_line:
                self.write(unpadded(child.tail, child, child.getnext()))

    def write(self, text: str) -> None:
        if _is_whole(text):
            self.draft.write(text)
            return
        for at, piece in enumerate(WRITTEN_OUT.split(text)):
            if at % 2:
                self.draft.add_lacuna(lacuna := written_out(piece))
                piece = piece if piece[0] == "●" else signs_for(lacuna)
            self.draft.write(piece)

    @contextmanager
    def voice(self) -> Iterator[None]:
        was, self.voiced = self.voiced, True
        yield
        self.voiced = was

    @contextmanager
    def frame(self, name: str) -> Iterator[None]:
        was, self.framed = self.framed, True
        self.draft.mark(name)
        with self.voice():
            yield
        self.draft.mark("end")
        self.framed = was

    def inset(self, element: Element) -> None:
        """Read a poem or a prose work that is bound with a play."""
        self.drama = False
        with self.frame("prose" if element.find(".//{*}l") is None else "poem"):
            self.inside(element)
        self.drama = True

    def division(self, element: Element, outer: str = "") -> None:
        kind = kind_of(element)
        outermost = self.drama and tag(element.getparent()) == "body"
        if frame := frame_of(element) or outer:
            with self.frame(frame):
                self.inside(element)
        elif outermost and is_book(element):
            self.inset(element)
        elif not self.drama or has_speech(element) or PERFORMED.match(kind):
            if not self.framed:
                self.numbers(element, kind)
            monologue = kind == "scene" and not has_speech(element)
            with self.voice() if monologue else nullcontext():
                self.inside(element)
        elif POEM.match(kind) and self.draft.lines:  # Before the play, it is a friend's praise.
            (self.inset if outermost else self.inside)(element)
        else:
            self.skip(element, guessed=not PARATEXT.match(kind))

    def numbers(self, element: Element, kind: str) -> None:
        """Mark the act or scene that a division opens. An editor's heading outranks its `n`."""
        number = read_number(element.get("n", ""))
        heading = heading_of(element)
        act, scene = read_heading(heading)
        supplied = read_heading(heading_of(element, "{*}head[@type='supplied']"))
        if all(supplied):
            if not heading.endswith("cont.]"):
                self.draft.mark("act", supplied[0])
                self.draft.mark("scene", supplied[1])
        elif (kind in ("act", "acts", "act_and_scene") and not _SCENE_ONLY.fullmatch(heading)) or (
            not kind and act and not scene
        ):
            self.act = number or act or self.act + 1
            self.draft.mark("act", number or act)
        elif kind == "scene" or scene or (kind in ("sonnet", "poem", "chapter") and not self.drama):
            if act == self.act + 1 and scene == 1:
                self.act = act
                self.draft.mark("act", act)
            self.draft.mark("scene", number or scene)
        elif kind == "part" and number and self.drama and not self.act:
            self.draft.mark("part")


def is_pointer(element: Element) -> bool:
    """Whether a <ref> is just the sign of a note, or a <num> the number of a line."""
    if tag(element) == "num":
        return "line" in element.get("type", "").lower()
    return "note" in element.get("type", "").lower() or bool(NOTE_SIGN.fullmatch(text_in(element)))


def _holds_its_expansion(element: Element, name: str) -> bool:
    """The Quartos Archive puts <expan> inside <abbr>, where others put both in <choice>."""
    return name == "abbr" and element.find("{*}expan") is not None


def _is_restored(element: Element, name: str) -> bool:
    if name == "supplied":
        return bool(re.search("dam|illeg|lost|torn|crop|fad", element.get("reason", "")))
    return name in ("damage", "unclear") and element.find(".//{*}gap") is None


def _is_whole(text: str) -> bool:
    """Whether it has no gaps written out."""
    return text.isascii() or not WRITTEN_OUT.search(text)


def _page(turn: Element) -> Page:
    number, image = tidy(turn.get("n", ""))[:40], turn.get("facs", "").lstrip("#")[:300]
    if number.startswith("eebo_img"):
        return Page(facsimile=image or number)
    if re.fullmatch(r"(?:[Ss]ig\. ?)?[A-Za-z*¶]{1,3}\d{1,2}[rv]", number):
        return Page(signature=re.sub(r"^[Ss]ig\. ?", "", number), facsimile=image)
    return Page(number, facsimile=image)


def _editors_number(element: Element) -> int | None:
    """The line of a reference such as 3.2.204."""
    match = _LINE_IN_SCENE.search(element.get("n", ""))
    return int(match[1]) if match else None


def _through_line(element: Element) -> int | None:
    """A bare number, or the Folger's ftln-0067, which counts through the whole play."""
    match = _THROUGH_LINE.fullmatch(element.get("n", "")) or _THROUGH_LINE.fullmatch(
        element.get(ID, "")
    )
    return int(match[1]) if match else None


def unpadded(text: str | None, before: Element, after: Element | None) -> str:
    """Drop the indentation that an XML printer put between the pieces of one word."""
    if not text or after is None or "\n" not in text or text.strip():
        return text or ""
    return "" if {tag(before), tag(after)} <= {"gap", "g", "seg"} else text
