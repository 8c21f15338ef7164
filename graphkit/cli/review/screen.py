"""The full screen of a review: a thread that scrolls, between the progress above and the question below."""

from __future__ import annotations

import shutil
from collections.abc import Iterator
from contextlib import suppress

from rich.console import Console
from rich.control import Control
from rich.text import Text

from graphkit.cli.review.keys import RESIZED, keyboard
from graphkit.cli.review.pages import Line, thread_lines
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
        self._top = self._thread_top = 0
        self._page = 1
        self._is_folded, self._is_help = True, False
        self._laid_out: tuple[object, list[Line]] = None, []

    def press(self, key: str) -> bool:
        """False if the reviewer leaves."""
        steps = {"up": -1, "down": 1, "page up": -self._page, "page down": self._page, RESIZED: 0}
        steps |= {"home": -self._top, "end": len(self._laid_out[1])}
        if key in steps:
            self._top += steps[key]
        elif key == "quit" or (key == "enter" and not (self._session.thread or self._is_help)):
            return False
        elif self._is_help:
            self._is_help, self._top = False, self._thread_top
        elif key == "help":
            self._is_help, self._thread_top, self._top = True, self._top, 0
        elif key == "e":
            self._is_folded = not self._is_folded
        else:
            shown = self._session.thread
            self._session.press(key)
            if self._session.thread is not shown:
                self._top, self._is_folded = 0, True
        return True

    def lines(self, width: int, height: int) -> list[Line]:
        session, body, room = self._session, self._body(width), max(height - _FRAME, 1)
        self._page = max(room - 1, 1)
        self._top = max(min(self._top, len(body) - room), 0)
        seen = body[self._top : self._top + room]
        below = len(body) - self._top - len(seen)
        heading = f" {session.done:,} of {len(session.threads):,} labelled"
        if session.thread:
            heading += f"   topic {session.thread.topic_id}, posts: {len(session.thread.posts):,}"
        rule = f"── ↓ {below:,} more lines " if below else "── end "
        return [
            Line(heading, "reverse"),
            *seen,
            *[Line("")] * (room - len(seen)),
            Line(rule.ljust(width, "─"), "bold yellow" if below else "dim"),
            *self._prompt(),
        ]

    def _body(self, width: int) -> list[Line]:
        thread = self._session.thread
        wanted = self._is_help, thread and thread.topic_id, width, self._is_folded
        if self._laid_out[0] != wanted:
            if self._is_help:
                lines = [Line(text, "" if text.startswith(" ") else "bold") for text in help_lines(width - 1)]
            else:
                lines = thread_lines(thread, width, folded=self._is_folded) if thread else []
            self._laid_out = wanted, lines
        return self._laid_out[1]

    def _prompt(self) -> Iterator[Line]:
        session = self._session
        if self._is_help:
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
