"""Messages in the workbench's terms."""

import re
from functools import partial

from playhand.web import uploads
from playhand.web.tools import Tool, tools

_COMMAND = re.compile(r"`(?:playhand )?([\w-]+)([^`]*)`")
_OPTION = re.compile(r"(?<![^\s(])--([a-z][a-z-]*)")
_EXAMPLE = re.compile(rf"as in {_OPTION.pattern} (\S+?)(?=[.;]?(?:\s|$))")


def for_a_form(message: str, tool: Tool | None = None) -> str:
    """A message that names the form's boxes and the pages, and no option or command."""
    message = _COMMAND.sub(_page, uploads.without_folders(message))
    box = partial(_box, tool)
    message = _EXAMPLE.sub(lambda match: f"as in {match[2]} under {box(match[1])}", message)
    return _OPTION.sub(lambda match: box(match[1]), message)


def _page(match: re.Match[str]) -> str:
    """A command as its page, with any box that it fills in."""
    if not (tool := tools().get(match[1])):
        return f"{match[0]} at a terminal" if match[0].startswith("`playhand") else match[0]
    said = f"the page “{tool.form.title}”"
    for option, value in re.findall(r"--([a-z-]+)(?: ([^\s-]\S*))?", match[2]):
        if label := _labels(tool).get(option):
            said += f" (with {value} under “{label}”)" if value else f" (with “{label}” ticked)"
    before = match.string[: match.start()].rstrip()
    return f"T{said[1:]}" if not before or before.endswith((".", "?")) else said


def _box(tool: Tool | None, option: str) -> str:
    """An option's box on this page; or with no page, on the first that has it."""
    labels = (_labels(each).get(option) for each in ([tool] if tool else tools().values()))
    label = next(filter(None, labels), None)
    return f"“{label}”" if label else f"--{option} (at a terminal)"


def _labels(tool: Tool) -> dict[str, str]:
    return {field.name.replace("_", "-"): field.label for field in tool.fields}
