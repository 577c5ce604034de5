"""The tagged text of the Internet Shakespeare Editions. It is not XML: its tags may overlap."""

import re
import unicodedata

from playhand.readers.draft import SOFT_HYPHEN, Draft
from playhand.readers.headings import FRAMES, read_number
from playhand.texts import Kind
from playhand.texts.pages import Page

_PIECE = re.compile(r"(<!--.*?(?:-->|$)|<(/?)(\w+)([^<>]{0,500})>|\n)", re.S)
_UNSPOKEN = "FRONTMATTER BACKMATTER ISEHEADER TITLE TITLEHEAD LD RT CW SIG PN CL MARG".split()
_ASIDES = {"SD": Kind.DIRECTION, "SP": Kind.PREFIX}
_ACCENTS = dict(zip("_~^`'\"", "\u0304\u0303\u0302\u0300\u0301\u0308", strict=True))
_SORTS = {"s": "ſ", "-": SOFT_HYPHEN, "#": " ", " ": "", "w": "vv", "W": "VV"}


def read_ise(markup: str) -> Draft:
    draft, kind, inside, held = Draft(), Kind.VERSE, "", ""
    pieces = _PIECE.split(_mended("\n".join(markup.splitlines())))
    for text, whole, closing, name, rest in zip(*(pieces[at::5] for at in range(5)), strict=False):
        name, values = (name or "").upper(), dict(re.findall(r'(\w{1,9})="([^"]*)"', rest or ""))
        if inside and not closing:
            _locate(draft, name, values)
        if inside:
            held += text + " " * (whole[0] != "<")
            if closing and name == inside:
                if inside in _ASIDES:
                    draft.add_aside(_ASIDES[inside], held)
                else:
                    draft.ignore(held)
                inside = ""
            continue
        if not draft.in_line:
            draft.begin_line(kind, None)
        draft.write(text)
        if whole[0] != "<" or (name in ("S", "ACT", "SCENE") and not closing):
            draft.begin_line(kind, None)
        if not closing:
            _locate(draft, name, values)
        if closing or (rest or "").endswith("/"):
            continue
        if name in _ASIDES or name in _UNSPOKEN:
            inside, held = name, ""
        elif name == "S":
            draft.begin_speech()
        elif name == "MODE":
            kind = Kind.PROSE if values.get("t") == "prose" else Kind.VERSE
        elif name in ("ACT", "SCENE"):
            label = values.get("n", "").lower()
            draft.mark(label if label in FRAMES else name.lower(), read_number(label))
    return draft.close()


def _locate(draft: Draft, name: str, values: dict[str, str]) -> None:
    if name == "PAGE":
        draft.turn_page(Page(signature=values.get("sig", "")))
    elif name == "TLN" and (number := re.match(r"[0-9]{1,6}", values.get("n", ""))):
        draft.number_line(int(number[0]))


def _mended(markup: str) -> str:
    """Markup with special sorts as letters, and hung and broken words in their lines."""
    markup = re.sub(r"(<HW\b[^<>]{0,50}>(?:<\w+>){0,3})\(", r"\1", markup)
    for _ in range(2):  # A ligature may hold a long s.
        markup = re.sub(r"\{([^{}\n]{1,5})\}", lambda sort: _letters(sort[1]), markup)
    markup = re.sub(rf"{SOFT_HYPHEN}((?:</\w+>| ){{0,9}}<HW)", r"\1", markup)
    broken = rf"({SOFT_HYPHEN}(?:</\w+>| ){{0,9}})\n((?:<[^<>]{{1,99}}>){{0,9}}[^\s<]+) ?"
    return re.sub(broken, r"\1\2\n", markup.replace("</J> <HW", "<HW")) + "\n"


def _letters(sort: str) -> str:
    if len(sort) == 2 and sort[0] in _ACCENTS:
        return unicodedata.normalize("NFC", sort[1] + _ACCENTS[sort[0]])
    return _SORTS.get(sort, sort)
