"""From a form to an address, and from an address to a command's arguments and its command."""

import math
import shlex
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from werkzeug.datastructures import FileStorage, MultiDict

from playhand.core.errors import RequestError
from playhand.core.inputs import File
from playhand.indexing import store
from playhand.report.result import Result
from playhand.web import uploads
from playhand.web.tools import FormField, Tool, tools

Query = MultiDict[str, str]
LONGEST_VALUE = 2000


@dataclass(frozen=True)
class Question:
    tool_name: str
    arguments: tuple[str | Path, ...]
    options: tuple[tuple[str, Any], ...]
    shards: tuple[Path, ...]
    """An answer is out of date once more books are added."""

    @classmethod
    def of(cls, tool: Tool, query: Query) -> "Question":
        if any(len(value) > LONGEST_VALUE for _, value in query.items(multi=True)):
            raise RequestError(
                f"A box holds {LONGEST_VALUE:,} letters. Give a long text as a file."
            )
        texts = [text.strip() for text in query.getlist("text") if text.strip()]
        if not tool.form.needs <= len(texts) <= len(tool.form.texts):
            wanted = (
                "two texts" if tool.form.needs > 1 else "a text" if tool.form.texts else "no text"
            )
            raise RequestError(
                f"This needs {wanted}. Choose from the catalogue, or give a file of your own."
            )
        given = [(box, _value(box, query)) for box in tool.fields]
        given = [(box, value) for box, value in given if value not in (None, box.default)]
        return cls(
            tool.name,
            (*(uploads.path_of(t) or t for t in texts), *(v for box, v in given if box.positional)),
            tuple((box.name, value) for box, value in given if not box.positional),
            tuple(store.paths()),
        )

    def answer(self) -> Result:
        """The result, which names each upload by its own name and never by its path."""
        arguments = map(_as_content, self.arguments)
        with uploads.only():
            result: Result = tools()[self.tool_name].function(*arguments, **dict(self.options))
        return unplaced(result)

    @property
    def command(self) -> str:
        """The same question at a terminal, in a folder that holds any uploaded file."""
        words = ["playhand", self.tool_name]
        for name, value in self.options:
            flag = f"--{name.replace('_', '-')}"
            if value is True:
                words.append(flag)
                continue
            for typed in map(_typed, value if isinstance(value, tuple) else [value]):
                words += [f"{flag}={typed}"] if typed[0] == "-" else [flag, typed]
        arguments = list(map(_typed, self.arguments))
        if any(word.startswith("-") for word in arguments):
            return shlex.join([*words, "--", *arguments])
        return shlex.join([*words[:2], *arguments, *words[2:]])


def unplaced(result: Result) -> Result:
    """A result that does not say where on this computer its files are kept."""
    made = result.provenance
    made = replace(made, settings=_unplaced(made.settings), options=_unplaced(made.options))
    return replace(result, provenance=made)


def filled_in(tool: Tool, form: Query, files: MultiDict[str, FileStorage]) -> Query:
    """A form's values, with its files saved, and without those that are left as they were."""

    def sent(name: str) -> dict[str, bytes]:
        return {file.filename: file.read() for file in files.getlist(name) if file.filename}

    query = Query()
    for place in range(len(tool.form.texts)):
        uploaded, pasted = sent(f"file{place}"), form.get(f"pasted{place}", "")
        uploaded |= {f"Passage {place + 1}.txt": pasted.encode()} if pasted.strip() else {}
        if len(uploaded) > 1:
            raise RequestError("Give one file or one pasted passage for each text, but not both.")
        query.add("text", uploads.keep(uploaded) if uploaded else form.get(f"text{place}", ""))
    for option in tool.fields:
        uploaded = sent(f"new_{option.name}")
        values = (
            [uploads.keep(uploaded, option.kind == "corpus")]
            if uploaded
            else form.getlist(option.name)
        )
        unchanged = "" if option.default is None else str(option.default)
        query.setlist(option.name, [value for value in values if value != unchanged])
    return Query([(name, value) for name, value in query.items(multi=True) if value.strip()])


def address(tool_name: str, query: Query, **changes: str) -> str:
    """A question's address. A bare one shows the form, so an empty question has the value `all`."""
    kept = [pair for pair in query.items(multi=True) if pair[0] not in changes]
    pairs = kept + [pair for pair in changes.items() if pair[1]]
    return f"/{tool_name}?{urlencode(pairs or [('all', '')], safe='@,')}"


def _value(option: FormField, query: Query) -> Any:
    if option.kind == "repeated":
        return _for_each_text(option, query)
    typed = ",".join(query.getlist(option.name)) if option.kind == "candidates" else None
    if not (typed := (typed or query.get(option.name, "")).strip()):
        if option.kind == "needed":
            raise RequestError(f"Fill in the box called “{option.label}”.")
        return None
    if option.kind == "flag":
        return typed.lower() not in ("off", "no", "false", "0")
    if option.kind in ("corpus", "file"):
        if not (path := uploads.path_of(typed)):
            raise RequestError(f"Upload something for “{option.label}”.")
        return path
    if option.kind in ("whole", "fraction"):
        return _number(option, typed)
    if option.choices and typed not in option.choices:
        raise RequestError(f"For “{option.label}”, choose {', '.join(option.choices)}.")
    return (typed,) if option.name == "word_list" else typed


def _for_each_text(option: FormField, query: Query) -> tuple[str, ...]:
    """An option that is given once for each text. One value serves for them all."""
    values, texts = (
        [value.strip() for value in query.getlist(name) if value.strip()]
        for name in (option.name, "text")
    )
    return tuple(values * len(texts) if len(values) == 1 and texts else values)


def _number(option: FormField, typed: str) -> float:
    try:
        number = int(typed.replace(",", "")) if option.kind == "whole" else float(typed)
    except ValueError:
        number = math.nan
    if not abs(number) < 1e9:
        raise RequestError(f"“{option.label}” takes a number, and not {typed}.")
    return number


def _typed(value: object) -> str:
    if isinstance(value, Path):
        return value.name
    return str(value)


def _as_content(argument: str | Path) -> str | Path | File:
    is_file = isinstance(argument, Path) and argument.is_file()
    return File(Path(argument).name, Path(argument).read_bytes()) if is_file else argument


def _unplaced(value: Any) -> Any:
    """Some settings, without the folder of any upload."""
    if isinstance(value, dict):
        return {name: _unplaced(item) for name, item in value.items()}
    if isinstance(value, list):
        return list(map(_unplaced, value))
    return uploads.without_folders(value) if isinstance(value, str) else value
