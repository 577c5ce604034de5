"""The words that do a sentence's grammar, in regular spelling."""

from functools import cache
from importlib.resources import files


@cache
def function_words() -> tuple[str, ...]:
    return tuple((files(__package__) / "data/function-words.txt").read_text("utf-8").split())
