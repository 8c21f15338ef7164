"""What each label means, as a reviewer is told it."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator

QUESTIONS = {
    "intent": "What is the opening post?",
    "outcome": "How did the opening request end?",
    "fixes": "Which post holds the fix or answer?",
}
_MEANINGS = {
    "intent": {
        "problem": "Something fails, crashes or misbehaves.",
        "question": "It asks how to do something, or why something is so.",
        "other": "It asks for no help: news, a meeting, a showcase, a job, a debate, a feature request.",
    },
    "outcome": {
        "solved": "The asker, or someone with the same trouble, says that it works or is settled, "
        "or tells their own fix.",
        "answered": "A reply gives a concrete fix or a real answer, even “it cannot be done”. "
        "Nobody confirms it or says that it failed. Polite thanks confirm nothing.",
        "waiting": "Helpers asked for details or a test, and the asker has not come back. No answer yet.",
        "open": "Others replied, but the request stands: advice failed, details drew no answer, "
        "or the replies only guess, sympathise or say “me too”.",
        "unanswered": "Nobody else replied, and the asker tells of no fix.",
    },
    "fixes": {
        "its number": "The post with the remedy itself, not the thanks for it. It may be the asker's own.",
        "none": "No post holds it, as after a bare “never mind, it works”.",
    },
}
_KEYS = {
    "1 to 5": "Give a label. For a fix, type the post's number, and Enter if a longer one begins so.",
    "space, b": "A page on, a page back. Arrows, j and k move a line; Home, End, g and G go to either end.",
    "e": "Show long code and quotes whole, or fold them again.",
    "s": "Skip this thread; it comes again next time. Skipping the hard ones flatters graphkit.",
    "u": "Undo the last label or skip, and so on back.",
    "q, Ctrl-C": "Stop. Every label is saved as you give it.",
}


def definitions(width: int) -> Iterator[str]:
    for label, question in QUESTIONS.items():
        yield from _listed(question, _MEANINGS[label], width)


def help_lines(width: int) -> list[str]:
    return [*definitions(width), *_listed("Keys", _KEYS, width)]


def _listed(heading: str, meanings: dict[str, str], width: int) -> Iterator[str]:
    yield heading
    for name, meaning in meanings.items():
        yield from textwrap.wrap(
            meaning, max(width, 30), initial_indent=f"  {name:12}", subsequent_indent=" " * 14
        )
    yield ""
