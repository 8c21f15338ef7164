"""Spreads work over the machine's cores."""

from __future__ import annotations

import gc
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar, copy_context
from functools import partial
from itertools import chain, islice
from typing import Any, TypeVar, cast

import loky

from graphkit.exceptions import GraphkitError

Job = TypeVar("Job")
Result = TypeVar("Result")

_WORTH_A_POOL = 4  # Fewer jobs than this are done before a pool would have started.
_LANES = 3
_SHARED: ContextVar[_Processes] = ContextVar("shared")  # Known only inside `same_processes`,
_ABANDONED: ContextVar[threading.Event] = ContextVar("abandoned")  # and this inside a side lane.


def cores() -> int:
    """Cores that this process may use, within any container's quota."""
    return int(loky.cpu_count())


class _Processes(AbstractContextManager["_Processes"]):
    """Worker processes, which start when they are first needed.

    loky starts fresh interpreters that do not import the caller's script, so this works alike on every
    platform, in a notebook, and in a script without a `__main__` guard.
    """

    def __init__(self, workers: int) -> None:
        self._workers, self._lock = workers, threading.Lock()
        self._pool: loky.ProcessPoolExecutor | None = None
        self._has_ended = False

    @property
    def are_running(self) -> bool:
        return self._pool is not None

    def pool(self) -> Executor:
        with self._lock:
            if self._has_ended:
                raise CancelledError
            self._pool = self._pool or loky.ProcessPoolExecutor(self._workers, initializer=_follow_parent)
            return cast(Executor, self._pool)

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        with self._lock:
            self._has_ended = True
        if self._pool:
            self._pool.shutdown(kill_workers=failure is not None)


@contextmanager
def same_processes(workers: int) -> Iterator[None]:
    """Let all calls of `in_processes` in the block share their processes, since each takes time to start."""
    with _Processes(workers) as processes:
        token = _SHARED.set(processes)
        try:
            yield
        finally:
            _SHARED.reset(token)


def in_processes(function: Callable[[Job], Result], jobs: Iterable[Job], workers: int) -> Iterator[Result]:
    """`map` over worker processes, in order, with only a few jobs in memory at a time."""
    jobs = iter(jobs)
    first, shared = list(islice(jobs, _WORTH_A_POOL)), _SHARED.get(None)
    if workers == 1 or (len(first) < _WORTH_A_POOL and not (shared and shared.are_running)):
        yield from map(function, chain(first, jobs))
        return
    try:
        with _Processes(workers) as own:
            yield from _in_order((shared or own).pool(), function, chain(first, jobs), 2 * workers)
    except loky.BrokenProcessPool as error:
        raise GraphkitError("A worker process died, perhaps for lack of memory. Try --workers 1.") from error


def map_in_processes(
    function: Callable[[Job], Result], items: Iterable[Job], batch: int, workers: int
) -> Iterator[Result]:
    """`in_processes` for items that are too small to be a job each."""
    left = iter(items)
    jobs = iter(lambda: list(islice(left, batch)), [])
    return chain.from_iterable(in_processes(partial(_mapped, function), jobs, workers))


def in_threads(function: Callable[[Job], Result], jobs: Iterable[Job], workers: int) -> list[Result]:
    """`map` over threads, for work in Arrow, NumPy or SciPy, which release the interpreter's lock."""
    with ThreadPoolExecutor(workers) as pool:
        return list(pool.map(function, jobs))


def each_in_threads(function: Callable[[Job], Result], jobs: Iterable[Job], workers: int) -> Iterator[Result]:
    """`in_threads` with only a few jobs and results in memory at a time."""
    with ThreadPoolExecutor(workers) as pool:
        yield from _in_order(pool, function, jobs, workers)


@contextmanager
def side_lanes(workers: int) -> Iterator[Callable[[Callable[[], Any]], Callable[[], Any]]]:
    """Yield a function that starts a job in another thread, and returns the function that awaits its result.

    A job may await those that were started before it. With one worker a job runs at once.
    If the block is left early, as by Ctrl-C, the jobs' workers are given nothing more.
    """
    abandoned, lanes = threading.Event(), ThreadPoolExecutor(_LANES)

    def start(job: Callable[[], Any]) -> Callable[[], Any]:
        if workers == 1:
            result = job()
            return lambda: result
        context = copy_context()
        context.run(_ABANDONED.set, abandoned)
        return lanes.submit(context.run, job).result

    try:
        yield start
    finally:
        abandoned.set()
        lanes.shutdown(wait=False, cancel_futures=True)


def _mapped(function: Callable[[Job], Result], items: list[Job]) -> list[Result]:
    return list(map(function, items))


def _in_order(
    pool: Executor, function: Callable[[Job], Result], jobs: Iterable[Job], ahead: int
) -> Iterator[Result]:
    abandoned = _ABANDONED.get(threading.Event())
    running: deque[Future[Result]] = deque()
    for job in jobs:
        if abandoned.is_set():
            raise CancelledError
        running.append(pool.submit(function, job))
        if len(running) > ahead:
            yield running.popleft().result()
    while running:
        yield running.popleft().result()


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and exit if it is killed."""
    gc.set_threshold(100_000)  # A job makes many small objects and few cycles.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = os.getppid()

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
