"""Reads single keys from the terminal."""

from __future__ import annotations

import os
import re
import select
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import typer

RESIZED = "resized"

_KEY = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1bO.|\r\n|.", re.DOTALL)
_SPELLINGS = {
    "up": ("\x1b[A", "\x1bOA", "\xe0H", "k"),
    "down": ("\x1b[B", "\x1bOB", "\xe0P", "j"),
    "page up": ("\x1b[5~", "\xe0I", "b"),
    "page down": ("\x1b[6~", "\xe0Q", " "),
    "home": ("\x1b[H", "\x1bOH", "\x1b[1~", "\xe0G", "g"),
    "end": ("\x1b[F", "\x1bOF", "\x1b[4~", "\xe0O", "G"),
    "enter": ("\r", "\n", "\r\n"),
    "backspace": ("\x7f", "\x08"),
    "escape": ("\x1b",),
    "quit": ("q", "Q", "\x03", "\x04"),
    "help": ("?", "h"),
}
_NAMES = {spelling: name for name, spellings in _SPELLINGS.items() for spelling in spellings}
_WATCH_SECONDS = 0.2


def keys_in(typed: str) -> list[str]:
    r"""The name of each key that has one, and else its character.

    >>> keys_in("1\x1b[BU\r")
    ['1', 'down', 'u', 'enter']
    """
    return [_NAMES.get(key, key.lower()) for key in _KEY.findall(typed)]


@contextmanager
def keyboard() -> Iterator[Iterator[str]]:
    """Yield the keys as they are pressed. The terminal is put back however the block ends.

    It stays in this mode throughout, or keys that are typed while a label is saved would be lost.
    """
    if sys.platform == "win32":
        yield (_NAMES.get(key, key.lower()) for key in iter(typer.getchar, ""))
        return
    import termios
    import tty

    terminal = sys.stdin.fileno()
    before = termios.tcgetattr(terminal)
    handler = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        tty.setraw(terminal)
        yield _pressed(terminal, os.get_terminal_size(terminal))
    finally:
        signal.signal(signal.SIGTERM, handler)
        with suppress(termios.error):  # The terminal may be gone.
            termios.tcsetattr(terminal, termios.TCSAFLUSH, before)


def _pressed(terminal: int, size: os.terminal_size) -> Iterator[str]:
    """`size` is from before the first drawing, so that no change of it goes unseen."""
    while True:
        if select.select([terminal], [], [], _WATCH_SECONDS)[0]:
            yield from keys_in(os.read(terminal, 4096).decode(errors="replace")) or ["quit"]
        elif size != (size := os.get_terminal_size(terminal)):
            yield RESIZED
