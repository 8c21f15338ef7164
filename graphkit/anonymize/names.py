"""Finds people's names in forum text, and replaces them with aliases."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

SOMEONE = "someone"

_WORD = re.compile(r"[^\W_]+")
_PROSE_WORD = re.compile(r"(?<![^\s(])[^\W_]+(?=[,.;:!?)]*(?:\s|$))")  # Not part of an address or a mention.
_MARKED = re.compile(
    r"(?P<email>(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)*\.[a-zA-Z]{2,}\b)"
    r"|(?P<mark>(?<!\w)@|/u/|/users/|/home/|[/\\]Users[/\\]+|\[quote=[\"“]?)(?P<name>\w(?:[\w.-]*\w)?)"
)
_UNSPACED = re.compile(r"[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]{2,}")
_SHORTEST_PART = 3
_ORDINARY_FROM = 3  # Topics.

Phrase = tuple[str, ...]


class Names:
    """The names of a forum's people, and who takes part in which topic.

    A username or display name is replaced in any letter case and with any punctuation between its words. So
    is each of its words alone, because people thank `maria_lopez` as Maria. But some names are ordinary
    words, and a member called `error` must not cost the forum that word: `learn` finds those.

    >>> names = Names([("person-1", "maria_lopez", "")], [(7, "person-1")])
    >>> names.hide("Thanks Maria! @Maria_Lopez, see /home/ml/run.log or write to ml@lab.example", topic=7)
    'Thanks person-1! @person-1, see /home/someone/run.log or write to someone@hidden'
    """

    def __init__(self, people: Iterable[tuple[str, str, str]], presence: Iterable[tuple[int, str]]) -> None:
        """`people` are triples of alias, username and display name; `presence` pairs a topic and an alias."""
        self._aliases: dict[str, str] = {}
        self._owners: dict[Phrase, set[str]] = defaultdict(set)  # Of whole names.
        self._bearers: dict[Phrase, set[str]] = defaultdict(set)  # Of whole names and their words.
        for alias, username, name in people:
            self._aliases[username.lower()] = alias
            for whole in filter(None, (_phrase(username), _phrase(name))):
                self._owners[whole].add(alias)
                self._bearers[whole].add(alias)
            for part in _parts(username) | _parts(name):
                self._bearers[(part,)].add(alias)
        self._lengths: dict[str, set[int]] = defaultdict(set)  # By first word.
        for phrase in self._bearers:
            self._lengths[phrase[0]].add(len(phrase))
        unspaced = sorted(
            (word for word in self._lengths if _UNSPACED.fullmatch(word)), key=len, reverse=True
        )
        self._unspaced = re.compile("|".join(word for word in unspaced if (word,) in self._owners) or r"(?!)")
        self._present: dict[int | None, set[str]] = defaultdict(set)
        for topic, alias in presence:
            self._present[topic].add(alias)
        self._with_bearer: Counter[str] = Counter()
        self._without_bearer: Counter[str] = Counter()
        self._counted: dict[str, int] = {}

    def learn(self, texts: Iterable[tuple[int, str | None]]) -> None:
        """Count the topics that write a one-word name all in one case. Posts come topic by topic."""
        for topic, text in texts:
            written = set(_PROSE_WORD.findall(text or ""))
            for word in self._lengths.keys() & {w.lower() for w in written if w.islower() or w.isupper()}:
                if self._counted.get(word) != topic and (word,) in self._bearers:
                    self._counted[word] = topic
                    absent = self._bearers[(word,)].isdisjoint(self._present[topic])
                    (self._without_bearer if absent else self._with_bearer)[word] += 1

    def alias(self, username: str) -> str:
        return self._aliases.get(username.lower(), SOMEONE)

    def hide(self, text: str, topic: int | None = None) -> str:
        """The text without names. The topic it stands in decides between people who share one."""
        pieces, done = [], 0
        for marked in _MARKED.finditer(text):
            if (replacement := self._marked(marked)) is not None:
                pieces += [self._bare(text[done : marked.start()], topic), replacement]
                done = marked.end()
        return "".join([*pieces, self._bare(text[done:], topic)])

    def _marked(self, found: re.Match[str]) -> str | None:
        if found["email"]:
            return f"{SOMEONE}@hidden"
        if found["mark"] == "@" and found["name"].lower() not in self._aliases:
            return None  # A decorator, as likely as not.
        return found["mark"] + self.alias(found["name"])

    def _bare(self, text: str, topic: int | None) -> str:
        if not text.isascii():  # Scripts without spaces have no word boundaries to go by.
            text = self._unspaced.sub(
                lambda found: self._meant((found[0],), found[0], topic) or found[0], text
            )
        if self._lengths.keys().isdisjoint(_WORD.findall(text.lower())):
            return text
        words = list(_WORD.finditer(text))
        lowered = [word[0].lower() for word in words]
        pieces, done = [], 0
        for first in [at for at, word in enumerate(lowered) if word in self._lengths]:
            start = words[first].start()
            for length in sorted(self._lengths[lowered[first]], reverse=True) if start >= done else ():
                phrase = tuple(lowered[first : first + length])
                end = words[first + len(phrase) - 1].end()
                if phrase in self._bearers and (alias := self._meant(phrase, text[start:end], topic)):
                    pieces += [text[done:start], alias]
                    done = end
                    break
        return "".join([*pieces, text[done:]])

    def _meant(self, phrase: Phrase, written: str, topic: int | None) -> str | None:
        """The alias that these words stand for, or None where they are no name."""
        here = self._bearers[phrase] & self._present[topic]
        if len(phrase) == 1 and self._is_ordinary(phrase[0]) and not (here and written.istitle()):
            return None
        meant = here or self._owners.get(phrase, set())
        return next(iter(meant)) if len(meant) == 1 else SOMEONE

    def _is_ordinary(self, word: str) -> bool:
        """Whether a word is mostly used where nobody of that name takes part."""
        return self._without_bearer[word] >= max(_ORDINARY_FROM, self._with_bearer[word])


def _phrase(name: str) -> Phrase:
    return tuple(_WORD.findall(name.lower()))


def _parts(name: str) -> set[str]:
    """The words of a name, also where only capitals or digits part them.

    >>> sorted(_parts("JoAnnSmith_84"))
    ['ann', 'joannsmith', 'smith']
    """
    words = re.findall(r"[^\W\d_]+", name) + re.findall(r"[A-Z][^\W\d_A-Z]+", name)
    return {word.lower() for word in words if len(word) >= _SHORTEST_PART}
