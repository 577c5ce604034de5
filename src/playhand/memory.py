"""Keeping texts, trials and models in the cache, so that they are computed once."""

import hashlib
import io
import json
import pickle
import shutil
import threading
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from functools import cache, lru_cache, wraps
from itertools import accumulate
from pathlib import Path
from typing import Any, ParamSpec, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from playhand.errors import WriteError
from playhand.storage import cache_folder, write_whole

P = ParamSpec("P")
T = TypeVar("T")
Arrays = dict[str, NDArray[Any]]

MOST_KEPT = 200_000_000
"""Bytes, for each function's results. The oldest make way."""


scope: ContextVar[str] = ContextVar("scope", default="")
"""Stands for the user's corpus while one is in use, so that no other shares its results."""


def per_scope(function: Callable[[], T]) -> Callable[[], T]:
    """Keep a function's result in memory, for each of the last few corpora."""
    kept, lock = lru_cache(maxsize=3)(lambda _: function()), threading.RLock()

    @wraps(function)
    def recall() -> T:
        with lock:
            return kept(scope.get())

    return recall


def remembered(function: Callable[P, T]) -> Callable[P, T]:
    """Cache a function that depends only on the package, the scope and its arguments' `repr`."""

    @wraps(function)
    def recall(*args: P.args, **kwargs: P.kwargs) -> T:
        key = _digest(repr((_package_digest(), scope.get(), args, kwargs)).encode()).hex()
        path = cache_folder() / "computed" / function.__name__ / key
        with _lock(path):
            with suppress(OSError):
                kept = path.read_bytes()
                if kept[:32] == _digest(kept[32:]):
                    return cast(T, pickle.loads(kept[32:]))
            result = function(*args, **kwargs)
            content = pickle.dumps(result)
            with suppress(WriteError, OSError):  # Without a cache the answer is only slower.
                write_whole(path, _digest(content) + content)
                _make_room(path.parent)
            return result

    return recall


@cache
def _lock(path: Path) -> threading.Lock:
    """Threads that want the same result wait for the first."""
    return threading.Lock()


def _make_room(folder: Path) -> None:
    paths = sorted(folder.iterdir(), key=lambda path: -path.stat().st_mtime)
    for path, total in zip(paths, accumulate(path.stat().st_size for path in paths), strict=True):
        if total > MOST_KEPT:
            path.unlink()


def is_remembered(function: Callable[[], Arrays]) -> bool:
    return (_folder_for(function) / "names.json").exists()


def _folder_for(function: Callable[[], Arrays]) -> Path:
    return cache_folder() / "computed" / function.__name__ / _package_digest().hex()


def remembered_arrays(function: Callable[[], Arrays]) -> Callable[[], Arrays]:
    """Cache large arrays, one file each, so that only the parts in use are ever read."""

    @wraps(function)
    def recall() -> Arrays:
        folder = _folder_for(function)
        with suppress(OSError, ValueError, EOFError):
            names = json.loads((folder / "names.json").read_bytes())
            return {name: np.asarray(np.load(folder / f"{name}.npy", "r")) for name in names}
        arrays = function()
        with suppress(WriteError, OSError):
            for name, array in arrays.items():
                np.save(file := io.BytesIO(), array)
                write_whole(folder / f"{name}.npy", file.getvalue())
            write_whole(folder / "names.json", json.dumps(list(arrays)).encode())
            for old in set(folder.parent.iterdir()) - {folder}:
                shutil.rmtree(old)
        return arrays

    return recall


@cache
def _package_digest() -> bytes:
    """Any change to the code or to its tables outdates what was kept."""
    paths = sorted(path for path in Path(__file__).parent.rglob("*.*") if path.suffix != ".pyc")
    stamps = [(path, path.stat().st_size, path.stat().st_mtime_ns) for path in paths]
    return _digest(repr((np.__version__, stamps)).encode())


def _digest(content: bytes) -> bytes:
    return hashlib.sha256(content).digest()
