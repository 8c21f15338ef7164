"""The full screen of a review: a thread that scrolls, between the progress above and the question below."""

from __future__ import annotations

import shutil
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from rich.console import Console
from rich.control import Control
from rich.text import Text

from graphkit.cli.review.keys import keyboard
from graphkit.cli.review.layout import thread_lines
from graphkit.cli.review.pager import Line, Pager
from graphkit.cli.review.session import Session, in_words
from graphkit.cli.review.wording import QUESTIONS, help_lines

_FRAME = 5  # Lines above and below the thread.
_COMMANDS = "space more  b back  e unfold  s skip  u undo  ? help  q quit"


def run(session: Session) -> None:
    """Show threads and take keys until the reviewer leaves."""
    out, screen = Console(markup=False, emoji=False, highlight=False), Screen(session)
    with suppress(KeyboardInterrupt, EOFError), keyboard() as keys, out.screen():
        _draw(out, screen)
        for key in keys:
            if not screen.press(key):
                return
            _draw(out, screen)


def _draw(out: Console, screen: Screen) -> None:
    width, height = shutil.get_terminal_size()
    out.size = width, height
    with out:  # One write, so that nothing flickers.
        for row, line in enumerate(screen.lines(width, height)[-height:]):
            text = Text(line.text, line.style)
            text.truncate(width, overflow="ellipsis", pad=True)
            out.control(Control.move_to(0, row))
            out.print(text, end="", soft_wrap=True)


class Screen:
    """What is in sight. Keys that give labels go on to the session."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._thread = self._thread_pager()
        self._help: Pager | None = None

    def press(self, key: str) -> bool:
        """False if the reviewer leaves."""
        shown = self._session.thread
        if key == "quit" or (key == "enter" and not (shown or self._help)):
            return False
        if (self._help or self._thread).press(key):
            return True
        if self._help or key == "help":
            self._help = None if self._help else Pager(_help_page)
        else:
            self._session.press(key)
        if self._session.thread is not shown:
            self._thread = self._thread_pager()
        return True

    def lines(self, width: int, height: int) -> list[Line]:
        session = self._session
        heading = f" {session.done:,} of {len(session.threads):,} labelled"
        if session.thread:
            heading += f"   topic {session.thread.topic_id}, posts: {len(session.thread.posts):,}"
        body = (self._help or self._thread).lines(width, max(height - _FRAME, 1))
        return [Line(heading, "reverse"), *body, *self._prompt()]

    def _thread_pager(self) -> Pager:
        thread = self._session.thread
        return Pager(partial(thread_lines, thread) if thread else lambda *_: [])

    def _prompt(self) -> Iterator[Line]:
        session = self._session
        if self._help:
            question, options = "Help", "Space shows more. Enter goes back to the thread."
        elif session.thread is None:
            question, options = "That was the last thread.", "Enter finishes, and u undoes."
        else:
            given, choices = in_words(session.review), session.choices.items()
            question = QUESTIONS[session.review.lacks or ""] + f"  ({given})" * bool(given)
            options = "   ".join(f"{key} {name}" for key, name in choices) or "its number   n none"
            options = f"#{session.typed}_  (another digit, or Enter)" if session.typed else options
        yield Line(question, "bold")
        yield Line(f"  {options}", "bold green")
        yield Line(f"{session.message}  (u undo, ? help)" if session.message else _COMMANDS, "dim")


def _help_page(width: int, _: bool) -> list[Line]:
    return [Line(text, "" if text.startswith(" ") else "bold") for text in help_lines(width - 1)]
