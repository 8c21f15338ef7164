"""One sitting of a review: which thread is up, what is asked of it, and what each key does to the labels."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from graphkit.backends.review.labels import Labels
from graphkit.model.reviews import Review
from graphkit.model.schema import INTENTS, OUTCOMES
from graphkit.reports.reviewing import BlindThread


class Session:
    """It goes on where the last sitting ended, so that threads skipped there come at the end.

    The finished threads stand before the present place, so that undo reaches into earlier sittings.
    """

    def __init__(self, threads: Sequence[BlindThread], labels: Labels) -> None:
        self.threads, self._labels = threads, labels
        finished = [thread for thread in labels.in_order_given(threads) if not labels.of(thread).lacks]
        start = threads.index(finished[-1]) + 1 if finished else 0
        waiting = [thread for thread in (*threads[start:], *threads[:start]) if labels.of(thread).lacks]
        self._order, self._place = finished + waiting, len(finished)
        self._history = [  # The place and its labels, before each step.
            (place, earlier)
            for place, thread in enumerate(self._order[: self._place + 1])
            for earlier in _steps_to(labels.of(thread))
        ]
        self.typed = ""  # The first digits of a post's number.
        self.message = ""

    @property
    def thread(self) -> BlindThread | None:
        """None once every thread is labelled or skipped."""
        return self._order[self._place] if self._place < len(self._order) else None

    @property
    def review(self) -> Review:
        return self._labels.of(self._order[self._place])

    @property
    def done(self) -> int:
        return sum(not self._labels.of(thread).lacks for thread in self.threads)

    @property
    def choices(self) -> dict[str, str]:
        """The intents or outcomes on offer, by their keys. An outcome that cannot be keeps its key free."""
        names = {"intent": INTENTS, "outcome": OUTCOMES}.get(self.review.lacks or "", ())
        has_helper = any(post.by_helper for post in self._order[self._place].posts)
        impossible = ("unanswered",) if has_helper else ("answered", "waiting", "open")
        return {str(key): name for key, name in enumerate(names, 1) if name not in impossible}

    def press(self, key: str) -> None:
        typed, self.typed, self.message = self.typed, "", ""
        if key == "u":
            self._undo()
        elif self.thread is None or key in ("backspace", "escape"):
            return
        elif key == "s":
            self._history.append((self._place, self.review))
            self.message = f"Skipped topic {self.thread.topic_id}."
            self._place += 1
        elif self.review.lacks == "fixes":
            self._choose_post(self.thread, typed, key)
        elif key in self.choices:
            self._give(self.thread, self.choices[key])
        else:
            self.message = f"Press one of {', '.join(self.choices)}."

    def _choose_post(self, thread: BlindThread, typed: str, key: str) -> None:
        """A number is taken as soon as no longer one begins with it."""
        number = typed if key == "enter" else typed + key
        fitting = [str(post.number) for post in thread.posts if str(post.number).startswith(number)]
        if key == "n":
            self._give(thread, ())
        elif number in fitting and (key == "enter" or len(fitting) == 1):
            self._give(thread, (int(number),))
        elif fitting and key != "enter":
            self.typed = number
        else:
            self.message = (
                f"There is no post {number}." if number.isdecimal() else "Type a post's number, or n."
            )

    def _give(self, thread: BlindThread, label: Any) -> None:
        before = self.review
        after = before._replace(**{before.lacks or "": label})
        self._labels.save({thread.topic_id: after})
        self._history.append((self._place, before))
        if not after.lacks:
            self.message = f"Saved topic {thread.topic_id}: {in_words(after)}."
            self._place += 1

    def _undo(self) -> None:
        if not self._history:
            self.message = "Nothing to undo."
            return
        self._place, before = self._history.pop()
        if before != self.review:
            self._labels.save({self._order[self._place].topic_id: before})
        self.message = "Undone."


def _steps_to(review: Review) -> list[Review]:
    """What it was before each of its labels."""
    through, intent, outcome, fixes, _ = review
    steps = Review(through), Review(through, intent), Review(through, intent, outcome)
    return [step for step, label in zip(steps, (intent, outcome, fixes), strict=True) if label is not None]


def in_words(review: Review) -> str:
    """The reviewer's own labels, and nothing of the forum's mark."""
    return ", ".join(
        filter(None, (review.intent, review.outcome, review.fix_words and f"fix {review.fix_words}"))
    )
