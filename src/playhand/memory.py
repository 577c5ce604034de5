"""Keeping texts, trials and models in the cache, so that they are computed once."""

import hashlib
import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import cache, wraps
from pathlib import Path
from typing import ParamSpec, TypeVar, cast

import numpy as np

from playhand.errors import WriteError
from playhand.storage import cache_folder, write_whole

P = ParamSpec("P")
T = TypeVar("T")

MOST_KEPT = 100
"""Results of each function. The oldest make way."""


def remembered(function: Callable[P, T]) -> Callable[P, T]:
    """Cache a function that depends only on the package and on the `repr` of its arguments."""

    @wraps(function)
    def recall(*args: P.args, **kwargs: P.kwargs) -> T:
        key = _digest(repr((_package_digest(), args, kwargs)).encode()).hex()
        path = cache_folder() / "computed" / function.__name__ / key
        with suppress(OSError):
            kept = path.read_bytes()
            if kept[:32] == _digest(kept[32:]):
                return cast(T, pickle.loads(kept[32:]))
        result = function(*args, **kwargs)
        content = pickle.dumps(result)
        with suppress(WriteError, OSError):  # Without a cache the answer is only slower.
            write_whole(path, _digest(content) + content)
            for old in sorted(path.parent.iterdir(), key=lambda p: p.stat().st_mtime)[:-MOST_KEPT]:
                old.unlink()
        return result

    return recall


@cache
def _package_digest() -> bytes:
    """Any change to the code or to its tables outdates what was kept."""
    paths = sorted(path for path in Path(__file__).parent.rglob("*.*") if path.suffix != ".pyc")
    stamps = [(path, path.stat().st_size, path.stat().st_mtime_ns) for path in paths]
    return _digest(repr((np.__version__, stamps)).encode())


def _digest(content: bytes) -> bytes:
    return hashlib.sha256(content).digest()
