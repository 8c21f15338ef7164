"""Finds people's names in forum text, and replaces them with aliases."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import compress, count, groupby
from operator import itemgetter

SOMEONE = "someone"

_WORD = re.compile(r"([^\W_]+)")
_MARKED = re.compile(
    r"(?P<email>(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)*\.[a-zA-Z]{2,}\b)"
    r"|(?P<mark>(?<!\w)@|/u/|/users/|/home/|[/\\]Users[/\\]+|\[quote=[\"“]?)(?P<name>\w(?:[\w.-]*\w)?)"
)
_UNSPACED = re.compile(r"[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]{2,}")
_SHORTEST_PART = 3
_NEGATIONS = (["'", "t"], ["’", "t"])  # "don't" does not name Don.
# What makes a name an ordinary word: so many topics, and such a share of all.
_FEWEST_TOPICS, _SHARE_FOR_A_WHOLE, _SHARE_FOR_A_PART = 3, 0.02, 0.001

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
        self._lengths: dict[str, list[int]] = {}  # By first word, longest first.
        for phrase in sorted(self._bearers, key=len, reverse=True):
            if len(phrase) not in self._lengths.setdefault(phrase[0], []):
                self._lengths[phrase[0]].append(len(phrase))
        unspaced = [name for name, *rest in self._owners if not rest and _UNSPACED.fullmatch(name)]
        self._unspaced = re.compile("|".join(sorted(unspaced, key=len, reverse=True))) if unspaced else None
        self._present: dict[int | None, set[str]] = defaultdict(set)
        for topic, alias in presence:
            self._present[topic].add(alias)
        self._ordinary: set[Phrase] = set()

    def learn(self, texts: Iterable[tuple[int, str | None]]) -> None:
        """Find the names that are ordinary words, from all the posts, given topic by topic.

        Such a word is written all in one case, in many topics, and mostly where nobody of that name takes
        part. A whole name needs far more topics than a part of one, since members are talked about too.
        """
        single = {phrase[0] for phrase in self._bearers if len(phrase) == 1}
        near: Counter[str] = Counter()
        away: Counter[str] = Counter()
        topics = 0
        for topic, posts in groupby(texts, key=itemgetter(0)):
            topics += 1
            written = {word.strip(".,;:!?()") for word in set(" ".join(t or "" for _, t in posts).split())}
            for word in single.intersection(w.lower() for w in written if w.islower() or w.isupper()):
                (away if self._bearers[(word,)].isdisjoint(self._present[topic]) else near)[word] += 1
        for word, uses in away.items():
            share = _SHARE_FOR_A_WHOLE if (word,) in self._owners else _SHARE_FOR_A_PART
            if uses >= max(_FEWEST_TOPICS, share * topics, 2 * near[word]):
                self._ordinary.add((word,))

    def alias(self, username: str) -> str:
        return self._aliases.get(username.lower(), SOMEONE)

    def hide(self, text: str, topic: int | None = None) -> str:
        """The text without names. The topic it stands in decides between people who share one."""
        pieces, done = [], 0
        for marked in _MARKED.finditer(text) if any(sign in text for sign in "@/\\[") else ():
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
        if self._unspaced and not text.isascii():  # Some scripts have no word boundaries to go by.
            text = self._unspaced.sub(lambda found: self._meant((found[0],), topic), text)
        pieces = _WORD.split(text)  # Word n is piece 2n + 1.
        words = list(map(str.lower, pieces[1::2]))
        done = 0
        for first in compress(count(), map(self._lengths.__contains__, words)):
            for length in self._lengths[words[first]] if first >= done else ():
                phrase = tuple(words[first : first + length])
                start, end = 2 * first + 1, 2 * (first + len(phrase))
                if phrase in self._bearers and self._is_name(phrase, topic, pieces, start):
                    pieces[start:end] = [self._meant(phrase, topic), *[""] * (end - start - 1)]
                    done = first + len(phrase)
                    break
        return "".join(pieces)

    def _is_name(self, phrase: Phrase, topic: int | None, pieces: list[str], at: int) -> bool:
        """An ordinary word is a name only with a capital that no sentence explains, beside its bearer."""
        if len(phrase) > 1:
            return True
        if phrase not in self._ordinary:
            is_suffix = pieces[at - 1] == "." and len(pieces[at]) <= 3  # Such as .com and .max
            return not is_suffix and pieces[at + 1 : at + 3] not in _NEGATIONS
        if not pieces[at].istitle() or self._bearers[phrase].isdisjoint(self._present[topic]):
            return False
        return pieces[at - 1] in (" ", ", ") or pieces[at + 1] != " "

    def _meant(self, phrase: Phrase, topic: int | None) -> str:
        meant = self._bearers[phrase] & self._present[topic] or self._owners.get(phrase, set())
        return next(iter(meant)) if len(meant) == 1 else SOMEONE


def _phrase(name: str) -> Phrase:
    return tuple(_WORD.findall(name.lower()))


def _parts(name: str) -> set[str]:
    """The words of a name, also where only capitals or digits part them.

    >>> sorted(_parts("JoAnnSmith_84"))
    ['ann', 'joannsmith', 'smith']
    """
    words = re.findall(r"[^\W\d_]+", name) + re.findall(r"[A-Z][^\W\d_A-Z]+", name)
    return {word.lower() for word in words if len(word) >= _SHORTEST_PART}
