"""Texts, the scenes they fall into, and passages of them."""

from playhand.texts.model import Kind, Line, Text
from playhand.texts.passage import Passage, Span
from playhand.texts.scenes import Scene
from playhand.texts.tokens import Tokens

__all__ = ["Kind", "Line", "Passage", "Scene", "Span", "Text", "Tokens"]
