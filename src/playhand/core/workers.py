"""Sharing long work among this machine's cores, or the workers of a Dask cluster."""

import gc
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from contextvars import Context, ContextVar, copy_context
from functools import cache, partial
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from playhand.core.errors import RequestError, WorkError

A = TypeVar("A")
T = TypeVar("T")

USUAL_CORES, MOST_CORES = 4, 256
MOST_AHEAD = 32
"""Jobs under way at once. Each may hold a shard in this process's memory."""
QUEUED = 3
"""Jobs that a worker may have in hand."""
MOST_DEATHS = 3
PATIENCE = 10
"""Seconds to wait for a scheduler, and for its first worker."""


class Workers(NamedTuple):
    cores: int
    cluster: Executor | None = None


_chosen: ContextVar[Workers | None] = ContextVar("workers", default=None)


def workers() -> Workers:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return _chosen.get() or Workers(min(cores or 1, USUAL_CORES))


@contextmanager
def working_on(cores: int | None = None, scheduler: str | None = None) -> Iterator[None]:
    """While this lasts, `in_parallel` uses so many cores, or the cluster at that address."""
    if cores is not None and (scheduler or not 1 <= cores <= MOST_CORES):
        raise RequestError(f"Give --cores from 1 to {MOST_CORES}, or --scheduler, but not both.")
    with ExitStack() as stack:
        chosen = stack.enter_context(_cluster(scheduler)) if scheduler else cores and Workers(cores)
        stack.callback(_chosen.reset, _chosen.set(chosen or workers()))
        yield


def in_parallel(job: Callable[[A], T], items: Iterable[A], threads: bool = False) -> Iterator[T]:
    """The job's result for each item, in order. Only a few items are taken ahead of need.

    Threads suit a job that is mostly NumPy's. A process or a cluster is sent the job and its item.
    """
    cores, cluster = workers()
    steady, alone = partial(_steadily, job), partial(_alone, job)
    if cluster:
        yield from _ordered(lambda item: cluster.submit(partial(alone, item)), items, cores)
    elif cores == 1:
        yield from map(steady, items)
    elif threads:
        with ThreadPoolExecutor(cores) as pool:
            yield from _ordered(
                lambda item: pool.submit(copy_context().run, steady, item), items, cores
            )
    else:
        others = cores - 1
        yield from _ordered(partial(_submit, others, alone), items, others, spare=alone)


def _ordered(
    submit: Callable[[A], Future[T]],
    items: Iterable[A],
    cores: int,
    spare: Callable[[A], T] | None = None,
) -> Iterator[T]:
    """The results in order. If a process dies, the work that went with it is done again.

    With a `spare` job, this process takes the next item itself whenever it would wait.
    """
    waiting, deaths = iter(items), 0
    running: deque[tuple[A, Future[T]]] = deque()

    def take(wanted: int) -> list[A]:
        return list(islice(waiting, max(min(wanted, MOST_AHEAD - len(running)), 0)))

    try:
        while True:
            busy = sum(not future.done() for _, future in running)
            running += ((item, submit(item)) for item in take(min(QUEUED * cores - busy, cores)))
            if not running:
                return
            if spare and not running[0][1].done() and (taken := take(1)):
                running.append((taken[0], _finished(spare, taken[0])))
            elif not isinstance(running[0][1].exception(), BrokenExecutor):
                yield running.popleft()[1].result()
            elif (deaths := deaths + 1) < MOST_DEATHS:
                running = deque((item, submit(item)) for item, _ in running)
            else:
                raise WorkError("Workers keep dying, perhaps for want of memory. Try --cores 1.")
    finally:
        for _, future in running:
            future.cancel()


def _finished(job: Callable[[A], T], item: A) -> Future[T]:
    """A job that is done here as a worker would do it. Its error waits for its turn."""
    future = Future[T]()
    try:
        future.set_result(Context().run(job, item))
    except Exception as error:
        future.set_exception(error)
    return future


def collect_seldom() -> None:
    """Make garbage collection rare: a play is many small objects, and none is garbage."""
    gc.set_threshold(500_000)


def _processes(cores: int) -> Executor:
    """Loky's pool, which it starts anew if a worker has died or our settings have changed."""
    from loky import get_reusable_executor

    settings = {name: value for name, value in os.environ.items() if name.startswith("PLAYHAND_")}
    pool: Executor = get_reusable_executor(
        cores, initializer=_start, initargs=(_lifeline()[0],), env=settings
    )
    return pool


def _submit(cores: int, job: Callable[[A], T], item: A) -> Future[T]:
    """Give a job to the pool. A worker that this starts is deaf to Ctrl+C from the first."""
    pool = _processes(cores)
    with ExitStack() as stack:
        if sys.platform != "win32":
            from multiprocessing import resource_tracker

            resource_tracker.ensure_running()  # Started later, it would lift the mask.
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
        return pool.submit(job, item)


@cache
def _lifeline() -> tuple[Any, Any]:
    """The ends of a pipe that carries nothing. Any system closes it when this process dies."""
    from multiprocessing import Pipe

    return Pipe(duplex=False)


def _start(lifeline: Any) -> None:
    """Set a worker to leave Ctrl+C to its parent, and not to outlive it."""

    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
    collect_seldom()


@contextmanager
def _cluster(address: str) -> Iterator[Workers]:
    try:
        from dask import config
        from distributed import Client, KilledWorker
    except ImportError:
        raise RequestError("--scheduler needs Dask. Install Playhand's extra, `cluster`.") from None
    try:
        client = Client(address, timeout=PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        raise WorkError(f"No Dask scheduler answers at {address}. Check the address.") from error
    with client, config.set({"distributed.admin.large-graph-warning-threshold": "1GB"}):
        try:
            client.wait_for_workers(1, PATIENCE)
            if set(client.run(_release).values()) != {_release()}:
                raise ImportError
            yield Workers(sum(client.nthreads().values()), client.get_executor(pure=False))
        except (TimeoutError, ImportError, KilledWorker) as error:
            raise WorkError(
                f"The workers at {address} are absent, keep dying, or have another Playhand. "
                f"Start some that have {_release()}."
            ) from error


def _release() -> str:
    from playhand.version import __version__

    return f"Playhand {__version__}"


def _steadily(job: Callable[[A], T], item: A) -> T:
    with one_thread:
        return job(item)


def _alone(job: Callable[[A], T], item: A) -> T:
    """The job's result, in a worker that starts no workers of its own."""
    with working_on(cores=1):
        return _steadily(job, item)


class _OneThread:
    """Holds linear algebra to one thread, since its sums vary with the number of threads."""

    def __init__(self) -> None:
        self._lock, self._users, self._limit = threading.Lock(), 0, ExitStack()

    def __enter__(self) -> None:
        with self._lock:
            if not self._users:
                pools = _thread_pools(with_scipy="scipy.linalg" in sys.modules)
                self._limit.enter_context(pools.limit(limits=1))
            self._users += 1

    def __exit__(self, *error: object) -> None:
        with self._lock:
            self._users -= 1
            if not self._users:
                self._limit.close()


@cache
def _thread_pools(with_scipy: bool) -> Any:
    """The libraries of linear algebra that are loaded, found once. SciPy brings its own."""
    import numpy  # noqa: F401
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")


one_thread = _OneThread()
