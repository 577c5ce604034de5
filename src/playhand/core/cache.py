"""Keeping texts, trials and models in the cache, so that they are computed once."""

import hashlib
import os
import pickle
import shutil
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache, wraps
from itertools import accumulate
from pathlib import Path
from typing import Generic, ParamSpec, TypeVar, cast

import numpy as np

from playhand.core import arrays
from playhand.core.arrays import Arrays
from playhand.core.errors import WriteError
from playhand.core.storage import cache_folder, write_whole

P = ParamSpec("P")
T = TypeVar("T")

MOST_KEPT = 200_000_000
"""Bytes, for each function's results. The oldest make way."""


@dataclass(frozen=True)
class Key(Generic[T]):
    """An argument that is too large to be known by its `repr`, and what stands for it."""

    value: T = field(repr=False)
    name: object


def cached(function: Callable[P, T]) -> Callable[P, T]:
    """Cache a function that depends only on the package and its arguments' `repr`."""

    @wraps(function)
    def recall(*args: P.args, **kwargs: P.kwargs) -> T:
        key = _digest(repr((_package_digest(), args, kwargs)).encode()).hex()
        path = cache_folder() / "computed" / function.__name__ / key
        with _lock(path):
            with suppress(OSError):
                kept = path.read_bytes()
                if kept[:32] == _digest(kept[32:]):
                    return cast(T, pickle.loads(kept[32:]))
            result = function(*args, **kwargs)
            content = pickle.dumps(result)
            with _keeping(path):
                write_whole(path, _digest(content) + content)
                _make_room(path.parent)
            return result

    return recall


@contextmanager
def _keeping(path: Path) -> Iterator[None]:
    """Without a cache the answer is only slower, so a failure to write is only a warning."""
    try:
        yield
    except WriteError:
        if not os.path.exists(path):  # noqa: PTH110  Windows will not replace what another reads.
            _warn_once(cache_folder())
    except OSError:
        return


@cache
def _warn_once(folder: Path) -> None:
    import logging

    logging.getLogger("playhand").warning(
        f"The cache, {folder}, is full or read-only, so every run will be as slow as a first. "
        "Make room, or set PLAYHAND_CACHE to a folder that you can write to."
    )


@cache
def _lock(path: Path) -> threading.Lock:
    """Threads that want the same result wait for the first."""
    return threading.Lock()


def _make_room(folder: Path) -> None:
    paths = sorted(folder.iterdir(), key=lambda path: -path.stat().st_mtime)
    for path, total in zip(paths, accumulate(path.stat().st_size for path in paths), strict=True):
        if total > MOST_KEPT:
            path.unlink()


def cached_arrays(function: Callable[P, Arrays]) -> Callable[P, Arrays]:
    """Cache large arrays that depend only on the package, so that only those in use are read."""

    @wraps(function)
    def recall(*args: P.args, **kwargs: P.kwargs) -> Arrays:
        with _lock(path := _path_for(function, *args)):
            with suppress(OSError, ValueError):
                return arrays.mapped(path)
            made = function(*args, **kwargs)
            with _keeping(path):
                arrays.save(path, made)
                for old in set(path.parents[1].iterdir()) - {path.parent}:
                    shutil.rmtree(old)
                return arrays.mapped(path)
            return made

    return recall


def _path_for(function: Callable[..., Arrays], *args: object) -> Path:
    folder = cache_folder() / "computed" / function.__name__ / _package_digest().hex()
    return folder / _digest(repr(args).encode()).hex()


@cache
def _package_digest() -> bytes:
    """Any change to the code or to its tables outdates what was kept."""
    stamps = []
    for folder, folders, names in os.walk(Path(__file__).parents[1]):
        folders[:] = sorted({*folders} - {"__pycache__"})
        for name in sorted(names):
            stat = os.stat(f"{folder}/{name}")  # noqa: PTH116
            stamps.append((folder, name, stat.st_size, stat.st_mtime_ns))
    return _digest(repr((np.__version__, stamps)).encode())


def _digest(content: bytes) -> bytes:
    return hashlib.sha256(content).digest()
