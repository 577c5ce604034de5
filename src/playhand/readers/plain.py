"""Plain text, as it is typed, pasted or downloaded."""

import re

from playhand.readers.draft import Draft, clean
from playhand.readers.script import Script
from playhand.readers.source_lines import source_lines
from playhand.readers.styles import HEADING, ITALIC, NAME_END, as_lines, typed_runs

_CARRIED_OVER = re.compile(
    rf"([-‐\u00ad])(?<=\w.)({ITALIC}?)[ \t]*\n[\n \t]{{0,40}}([a-zſ][^\s{NAME_END}{HEADING}]*)"
)
_GUTENBERG_START = re.compile(r"^ {0,20}\*+ ?(?:START OF TH|END\*).*", re.MULTILINE)
_GUTENBERG_END = re.compile(r"^\W{0,5}End of (?:th\w+ )?Project Gutenberg", re.MULTILINE | re.I)
_GUTENBERG_CREDIT = re.compile(
    r"\A\s*+(?:Produced by|This e-?text was|E-?text prepared|Transcribed from)(?:.+\n){1,3}"
    r"|<<THIS ELECTRONIC VERSION[^>]{1,900}>>"
)
_NOTE = re.compile(
    r"\[(?:Footnote|Sidenote|Illustration|Transcriber|Note\b)"
    r"(?:[^\[\]]|\[(?!Footnote)[^\[\]]{0,300}\]){0,6000}+(?:\]|(?=\[Footnote))"
    r"|\[(?<![^\n ].)(?<=\n\n.)\d{1,4}\] (?:.+\n?){1,30}"
)
_NOTE_SIGNS = "[{<¹²³⁰⁴⁵⁶⁷⁸⁹†‡"
_NOTE_SIGN = re.compile(
    rf"[{re.escape(_NOTE_SIGNS)}]"
    r"(?:(?<![\[{<])|(?:\d{1,4}[a-z]?|[*†‡]{1,3}|\^\w{1,9})[\]}>])"
)
_EXPANSION = re.compile(r"\[(?:(?<=[^\W\d_].)([a-zA-Z]{1,15})\]|([a-zA-Z]{1,15})\](?=[a-z]))")
_BRACKETED = re.compile(r"\[[^\[\]]{0,1500}\]")
_PARENTHESISED = re.compile(r"\((?<![^\s.].)[A-Z][^()]{0,1500}\)(?=[ \t.]*(?:\n|$))")
_MARKDOWN_SIGNS = re.compile(r"(?m)^(?:> ?)+|\\$|\\(?=[\[\]().!])")


def read_plain(text: str) -> Draft:
    """The lines of a text, less its notes and Gutenberg's matter.

    It may show its type by the marks of `styles.as_lines`, by underscores or by Markdown.
    """
    draft = Draft()
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = _without_gutenberg(clean(text), draft)
    if "[" in text:
        for note in _NOTE.findall(text):
            draft.ignore(note)
        text = _NOTE.sub("", text)
    if any(sign in text for sign in _NOTE_SIGNS):
        text = _NOTE_SIGN.sub("", text)
    if "\\" in text or "\n>" in text:
        text = _MARKDOWN_SIGNS.sub("", text)
    text = _EXPANSION.sub(_expanded, text)
    if "_" in text or "*" in text or "#" in text:
        text = as_lines(typed_runs(text))
    text = _CARRIED_OVER.sub("\\1\\3\\2\n", text)
    text = _PARENTHESISED.sub(_on_one_line, _BRACKETED.sub(_on_one_line, text))
    rows, running_heads = source_lines(text)
    draft.ignore(" ".join(running_heads))
    Script(rows, draft).read()
    return draft.close()


def _without_gutenberg(text: str, draft: Draft) -> str:
    if "Gutenberg" not in text and "GUTENBERG" not in text:
        return text
    *header, text = _GUTENBERG_START.split(text)
    work = _GUTENBERG_END.split(text)[0]
    for matter in ("".join(header), text[len(work) :], *_GUTENBERG_CREDIT.findall(work)):
        draft.licence += draft.ignore(matter)
    return _GUTENBERG_CREDIT.sub("", work)


def _expanded(match: re.Match[str]) -> str:
    """The letters of L[ord] or K[ING], but not of a direction that touches a word."""
    letters = match[1] or match[2]
    return match[0] if match[1] and len(letters) > 1 and letters.istitle() else letters


def _on_one_line(match: re.Match[str]) -> str:
    """What stands in brackets, unless a blank line and a capital show that they were not closed."""
    if "\n" not in match[0] or re.search(r"[.?!]\W*\n[ \t]*\n\s*[A-Z]{2}\w+[.:]", match[0]):
        return match[0]
    return " ".join(re.sub(f"[{ITALIC}{HEADING}{NAME_END}]", "", match[0]).split())
