"""A review: the labels that someone gave a thread of a random sample, without seeing any verdict on it."""

from __future__ import annotations

import re
from typing import NamedTuple

from graphkit.model.schema import OUTCOMES, RESOLVED

USAGE = "INTENT [OUTCOME [fix POST-NUMBER...|none]] through POST-NUMBER [marked]"

_POST = r"[1-9]\d{0,9}"
_FIXES = rf"(?: fix (?P<fixes>none|{_POST}(?: {_POST})*))?"
_ENDING = rf"(?: (?P<resolved>{'|'.join(RESOLVED)}){_FIXES}| (?P<outcome>{'|'.join(OUTCOMES)}))?"
PATTERN = rf"(?:other|(?P<request>problem|question){_ENDING}) through (?P<last>{_POST})(?P<marked> marked)?"


class Review(NamedTuple):
    """The labels of a thread, read `through` that post. They are given in order, and are None until then.

    Any of the `fixes` holds the fix or answer; there may be none. If `marked`, the forum itself calls the
    topic solved, and these labels do not overrule that.

    >>> review = Review.parse("problem solved fix 3 through 7")
    >>> review.statements()
    [('intent', 'problem'), ('outcome', 'solved'), ('fix', '3')]
    >>> str(review.as_of(8)), review.as_of(8).lacks
    ('problem through 8', 'outcome')
    """

    through: int
    intent: str | None = None
    outcome: str | None = None
    fixes: tuple[int, ...] | None = None
    marked: bool = False

    @classmethod
    def parse(cls, words: str) -> Review:
        """Read words that match `PATTERN`."""
        found = re.fullmatch(PATTERN, words)
        if not found:
            raise ValueError(f"expected {USAGE}")
        fixes = tuple(map(int, re.findall(r"\d+", found["fixes"]))) if found["fixes"] else None
        intent, outcome = found["request"] or "other", found["resolved"] or found["outcome"]
        return cls(int(found["last"]), intent, outcome, fixes, bool(found["marked"]))

    def __str__(self) -> str:
        fixes = None if self.fixes is None else f"fix {self.fix_words}"
        words = (self.intent, self.outcome, fixes, f"through {self.through}", "marked" * self.marked)
        return " ".join(filter(None, words))

    @property
    def fix_words(self) -> str | None:
        return None if self.fixes is None else " ".join(map(str, self.fixes)) or "none"

    @property
    def lacks(self) -> str | None:
        """The label that is to be given next."""
        if self.intent is None:
            return "intent"
        if self.intent != "other" and self.outcome is None:
            return "outcome"
        return "fixes" if self.outcome in RESOLVED and self.fixes is None else None

    def as_of(self, last_post: int) -> Review:
        """What still holds once the thread ends in this post. After a new reply, only the intent does."""
        return self if last_post <= self.through else Review(last_post, self.intent)

    def statements(self) -> list[tuple[str, str]]:
        """The corrections that it amounts to, as verbs and values."""
        fix = self.fix_words and self.fix_words.split()[0]
        said = {"intent": self.intent} | ({} if self.marked else {"outcome": self.outcome, "fix": fix})
        return [(verb, value) for verb, value in said.items() if value]
