"""The pages that run a task, and their fields."""

import tomllib
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib.resources import files
from inspect import Parameter, signature
from typing import Literal, NamedTuple, get_args, get_origin

import playhand
from playhand.attribution.methods import METHODS


class Option(NamedTuple):
    name: str
    label: str
    hint: str
    kind: str
    default: object
    choices: tuple[str, ...]
    positional: bool


@dataclass(frozen=True)
class Tool:
    name: str
    group: str
    title: str
    blurb: str
    examples: dict[str, str]
    texts: list[str] = field(default_factory=list)
    needs: int = 0
    options: list[str] = field(default_factory=list)
    labels: dict[str, str] = field(default_factory=dict)

    @cached_property
    def fields(self) -> list[Option]:
        parameters = signature(getattr(playhand, self.name)).parameters
        return [self._option(parameters[name]) for name in self.options]

    def _option(self, parameter: Parameter) -> Option:
        name, wanted = parameter.name, parameter.annotation
        label, _, hint = self.labels[name].partition(" | ")
        choices = get_args(wanted) if get_origin(wanted) is Literal else ()
        choices = tuple(METHODS) if name == "method" else choices
        kinds = {bool: "flag", int: "whole", int | None: "whole", float: "fraction"}
        special = name in ("candidates", "corpus", "file")
        kind = name if special else "choice" if choices else kinds.get(wanted, "words")
        positional = parameter.kind is Parameter.POSITIONAL_OR_KEYWORD
        default = None if parameter.default is Parameter.empty else parameter.default
        if parameter.default is Parameter.empty:
            kind = "needed"
        return Option(name, label, hint, kind, default, choices, positional)


@cache
def tools() -> dict[str, Tool]:
    pages = tomllib.loads((files(__package__) / "tools.toml").read_text("utf-8"))
    labels = pages.pop("labels")
    return {
        name: Tool(name, **page | {"labels": labels | page.get("labels", {})})
        for name, page in pages.items()
    }
