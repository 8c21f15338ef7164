"""Spreads work over the machine's cores."""

from __future__ import annotations

import gc
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from itertools import chain, islice
from typing import Any, TypeVar

import loky

from graphkit.exceptions import GraphkitError

Job = TypeVar("Job")
Result = TypeVar("Result")

_WORTH_A_POOL = 4  # Fewer jobs than this are done before a pool would have started.
_ABANDONED: ContextVar[threading.Event] = ContextVar("abandoned")  # Known only inside a side lane.


def cores() -> int:
    """Cores that this process may use, within any container's quota."""
    return int(loky.cpu_count())


def in_processes(function: Callable[[Job], Result], jobs: Iterable[Job], workers: int) -> Iterator[Result]:
    """`map` over worker processes, in order, with only a few jobs in memory at a time.

    loky starts fresh interpreters that do not import the caller's script, so this works alike on every
    platform, in a notebook, and in a script without a `__main__` guard.
    """
    jobs = _while_wanted(jobs)
    first = list(islice(jobs, _WORTH_A_POOL))
    if workers == 1 or len(first) < _WORTH_A_POOL:
        yield from map(function, chain(first, jobs))
        return

    pool = loky.ProcessPoolExecutor(workers, initializer=_follow_parent, timeout=60)
    running: deque[Future[Result]] = deque()
    try:
        for job in chain(first, jobs):
            running.append(pool.submit(function, job))
            if len(running) > 2 * workers:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    except loky.BrokenProcessPool as error:
        raise GraphkitError("A worker process died, perhaps for lack of memory. Try --workers 1.") from error
    finally:
        pool.shutdown(kill_workers=bool(running))


def in_threads(function: Callable[[Job], Result], jobs: Iterable[Job], workers: int) -> list[Result]:
    """`map` over threads, for work in Arrow, NumPy or SciPy, which release the interpreter's lock."""
    with ThreadPoolExecutor(workers) as pool:
        return list(pool.map(function, jobs))


@contextmanager
def side_lane(workers: int) -> Iterator[Callable[[Callable[[], Any]], Callable[[], Any]]]:
    """Yield a function that starts a job in a second thread, and returns the function that awaits its result.

    Jobs run in turn. With one worker a job runs when it is first awaited. If the block is left early,
    as by Ctrl-C, the job's worker processes are given nothing more.
    """
    abandoned = threading.Event()
    lane = ThreadPoolExecutor(1, initializer=_ABANDONED.set, initargs=(abandoned,))
    try:
        yield lambda job: cache(job) if workers == 1 else lane.submit(job).result
    finally:
        abandoned.set()
        lane.shutdown(wait=False, cancel_futures=True)


def _while_wanted(jobs: Iterable[Job]) -> Iterator[Job]:
    abandoned = _ABANDONED.get(threading.Event())
    for job in jobs:
        if abandoned.is_set():
            raise CancelledError
        yield job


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
