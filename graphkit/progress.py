"""Progress bars on standard error."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Advance = Callable[[int], None]


@contextmanager
def task(description: str, total: int | None = None, *, shown: bool) -> Iterator[Advance]:
    """Show a bar while the block runs, and yield the function that moves it on by so many steps.

    Without `total` the bar only pulses. Nothing is drawn unless standard error is a terminal.
    """
    if not (shown and sys.stderr.isatty()):
        yield lambda steps: None
        return

    from rich import progress
    from rich.console import Console

    with progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as bar:
        job = bar.add_task(description, total=total)
        yield lambda steps: bar.advance(job, steps)
