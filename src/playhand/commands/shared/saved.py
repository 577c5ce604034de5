"""A result that was saved as JSON, and the call that makes it again."""

import hashlib
import json
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from inspect import Parameter
from pathlib import Path, PureWindowsPath
from typing import Any, BinaryIO, get_args

from playhand import commands
from playhand.commands.shared.declaration import options_of
from playhand.commands.shared.early_results import command_of, options_from
from playhand.core.errors import ReadError, RequestError
from playhand.core.storage import from_file
from playhand.report.result import Result
from playhand.version import __version__

LARGEST_RESULT = 1_000_000_000
FORMER_DEFAULTS: dict[str, dict[str, Any]] = {"claims": {"every_method": True}}
"""What a command did before it had an option, for results that do not record it."""
_SHAPE = {"version": str, "settings": dict, "hashes": dict, "command": str, "options": dict}


@dataclass(frozen=True)
class SavedResult:
    path: Path
    fields: dict[str, Any]
    """Its tables and figures: all but the notes and the provenance."""
    notes: object
    version: str
    settings: dict[str, Any]
    hashes: dict[str, str]
    command: str
    options: dict[str, Any]
    inferred: bool
    """Whether the command and options were not recorded, but worked out from the rest."""

    @property
    def function(self) -> Callable[..., Result]:
        return commands.function_of(f"{commands.__name__}.{self.command.replace('-', '_')}")

    def located(self) -> dict[str, Any]:
        """Its options, with each file as it can be found from here."""
        options = dict(self.options)
        for parameter, type, _ in options_of(self.function):
            if Path in get_args(type) and (given := options.get(parameter.name)):
                several = parameter.kind is Parameter.VAR_POSITIONAL and isinstance(given, list)
                found = list(map(self._found, given)) if several else self._found(given)
                options[parameter.name] = found
        return options

    def rerun(self, options: dict[str, Any]) -> Result:
        """The command's result today. Only options that a result records are taken from one."""
        known = {p.name: p for p, _, option in options_of(self.function) if option.recorded}
        if unknown := sorted(options.keys() - known.keys()):
            raise RequestError(
                f"Playhand {__version__} cannot repeat `{self.command}` with the option "
                f"{unknown[0]}. Check it with the release that made it, {self.version}."
            )
        texts, named = [], dict(options)
        for name, parameter in known.items():
            if parameter.kind is Parameter.VAR_POSITIONAL:
                given = named.pop(name, [])
                texts += given if isinstance(given, list) else [given]
            elif parameter.kind is not Parameter.KEYWORD_ONLY and name in named:
                texts.append(named.pop(name))
        return self.function(*texts, **named)

    def _found(self, name: Any) -> Any:
        """A file as it was named, or else beside the result. One that is unchanged is preferred."""
        if name == "-" and (not sys.stdin or sys.stdin.isatty()):
            raise RequestError(
                f"Its text was standard input. Give it again: playhand check {self.path} < FILE"
            )
        if not isinstance(name, str) or name == "-":
            return name
        parts, folder = PureWindowsPath(name), self.path.parent  # This takes either slash.
        places = [name, str(folder.joinpath(*parts.parts)), str(folder / parts.name)]
        found = [place for place in places if parts.name and os.path.lexists(place)]
        unchanged = [place for place in found if _digests(Path(place)) & {*self.hashes.values()}]
        may_be_title = len(parts.parts) == 1 and not parts.suffix
        return next(iter(unchanged if may_be_title else unchanged + found), name)


def open_result(path: Path) -> SavedResult:
    fields = from_file(path, _parsed)
    made, notes = fields.pop("provenance"), fields.pop("notes", [])
    command = made["command"] or command_of(fields)
    repeatable = {name.replace("_", "-") for name in commands.summaries()} - {"check"}
    if command not in repeatable or not fields:
        named = f"`{command}`" if command else "a command"
        raise RequestError(
            f"{path.name} is from {named} that Playhand {__version__} cannot repeat. Only analyses "
            f"are checked, and a later release's may need that release ({made['version']})."
        )
    inferred = not made["command"]
    options = options_from(command, made) if inferred else made["options"]
    return SavedResult(
        path.expanduser(),
        fields,
        notes,
        made["version"],
        made["settings"],
        made["hashes"],
        command,
        FORMER_DEFAULTS.get(command, {}) | options,
        inferred,
    )


def _parsed(file: BinaryIO, name: str) -> dict[str, Any]:
    with suppress(ValueError, RecursionError, KeyError, TypeError):
        fields: dict[str, Any] = json.loads(file.read(LARGEST_RESULT), parse_constant=int)
        made = fields["provenance"] = {"command": "", "options": {}, **fields["provenance"]}
        shaped = all(isinstance(made[key], kind) for key, kind in _SHAPE.items())
        if shaped and all(isinstance(digest, str) for digest in made["hashes"].values()):
            return fields
    raise ReadError(
        f"{name} is not a whole result in JSON. Save one with -o and a name that ends in .json."
    )


def _digests(path: Path) -> set[str]:
    """The SHA-256 of a file, or of each file in a folder."""
    digests = set()
    with suppress(OSError):
        for member in filter(Path.is_file, path.iterdir() if path.is_dir() else [path]):
            with member.open("rb") as file:
                digests.add(hashlib.file_digest(file, "sha256").hexdigest())
    return digests
