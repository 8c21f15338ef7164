"""Learns from a forum's posts what its people are called, and which of their names are ordinary words.

There is no dictionary: `mark`, `Adam` and `cuda` are whatever this forum uses them for. Evidence is counted
in topics, so that one long log counts once.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Set
from difflib import get_close_matches
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from graphkit.reports.anonymize.places import MARKED, NOBODY, Slot, slots
from graphkit.reports.anonymize.roster import Roster
from graphkit.reports.anonymize.spelling import Finder, key_of, parts_of
from graphkit.text.words import STOP_WORDS

ENOUGH = 2  # The evidence that makes a name a word or a term. Use as a thing counts this much at once.
# The evidence that it takes to outweigh one topic in which somebody is called by the name.
WORD_RATIO, TERM_RATIO = 0.5, 10
RARE, RARE_SHARE = 3, 0.002  # A word is rare in up to so many topics, or such a share of all.
SURNAME_SHARE = 0.005  # A busy member's surname may be less rare than that.
ALIKE = 0.85  # The similarity from which a mention is taken for a misspelt username.
SETTLED = 200  # Beyond this much evidence against a name, there is no need to count on.

_PROSE_WORD = re.compile(r"(?<![\w@/\\.-])[^\W\d_]++(?![\w/\\@]|\.\w)")
_DETERMINED = re.compile(r"(?i:\b(?:the|an?|my|your|our|its|no|any|each|every|some)) \Z")
_VALUE = re.compile(r"'[^']*'|@\S+|\b(?i:user|username|role|owner|account):? \S+")  # No word of the message.


class Post(NamedTuple):
    """A post's words, with the aliases of its author and of the person whom it answers."""

    topic: int
    author: str | None
    addressee: str | None
    prose: str
    code: str


class Usage:
    """How a forum uses each name. It adds to the roster the names that people are greeted by or sign with."""

    def __init__(self, roster: Roster, posts: Callable[[], Iterable[Post]], errors: Iterable[str]) -> None:
        """`posts` gives them topic by topic, and is called twice. `errors` are the forum's signatures."""
        self._roster = roster
        self.called: Counter[str] = Counter()  # Topics in which somebody is greeted, mentioned or signs so.
        self._written: Counter[str] = Counter()  # Topics whose prose has the word,
        self._small: Counter[str] = Counter()  # and has it without a capital.
        self._as_word: Counter[str] = Counter()  # Evidence against a name, in small letters
        self._as_term: Counter[str] = Counter()  # and with capitals.
        # Topics that link to this account at a code host: 1 if its bearer is not in the topic, and else -1.
        self._hosted: Counter[str] = Counter()
        self._things: set[str] = set()  # Names that follow an article somewhere, or are words of an error.
        self._topics = 0
        self._learn_names(self._read_prose(posts()))
        self._count_uses(posts(), errors)

    def is_word(self, key: str) -> bool:
        """Whether the forum writes it in small letters for something else, as with `mark`."""
        uses = self._as_word[key] if key in self._roster.owners else max(self._as_word[key], self._small[key])
        return key in STOP_WORDS or (uses >= ENOUGH and uses > WORD_RATIO * self.called[key])

    def is_term(self, key: str) -> bool:
        """Whether the forum writes it with a capital for something else, as with `Ubuntu`.

        A full name is no term just because others speak of its bearer.
        """
        if " " in key and self.may_be_a_person(key):
            return False
        return self._as_term[key] >= ENOUGH and self._as_term[key] > TERM_RATIO * self.called[key]

    def is_mostly_a_person(self, key: str) -> bool:
        """Whether a word, when it has a capital, is more often a name than not."""
        return self.called[key] >= max(RARE, self._as_term[key] / 2, self._as_word[key] / 2)

    def is_common(self, key: str) -> bool:
        """Whether any word of the prose, be it a name or not, is often written in small letters."""
        return key in NOBODY or self._small[key] > self._written[key] / 4

    def is_rare(self, key: str) -> bool:
        uses = max(self._written[key], self._as_word[key] + self._as_term[key])
        return uses <= max(RARE, RARE_SHARE * self._topics)

    def may_be_a_person(self, key: str) -> bool:
        """Whether a term is rare, and never stands for a thing: a first name that others bear too, say."""
        return self.is_rare(key) and key not in self._things

    def may_be_a_surname(self, key: str) -> bool:
        is_seldom = self._written[key] <= max(RARE, SURNAME_SHARE * self._topics)
        return is_seldom and not self.is_common(key) and key not in self._things

    def is_known(self, key: str) -> bool:
        """Whether a longer word that holds a name is one of the forum's own, as with `AlexNet`."""
        return self._written[key] >= RARE

    def is_project(self, key: str) -> bool:
        """Whether an account at a code host is more than a member's, as with `pytorch`."""
        return self._hosted[key] >= ENOUGH and (self.is_word(key) or self.is_term(key))

    def names_in(self, prose: str, slot: Slot, present: Set[str]) -> Iterator[tuple[int, int, str]]:
        """The start, end and key of each word of a slot, as far as they can be names."""
        for number, (start, end) in enumerate(slot.words):
            word, key = prose[start:end], key_of(prose[start:end])
            if len(key) < 2 or key in NOBODY or word.lower() in self._roster.bots:
                return
            if not self._fits(word, slot, present, is_first=not number):
                return
            yield start, end, key

    def _fits(self, word: str, slot: Slot, present: Set[str], *, is_first: bool) -> bool:
        """The less a word is known as a name, the clearer its place must be."""
        key = key_of(word)
        bearers = self._roster.bearers.get(key, set())
        if (
            key.endswith("s")
            and key not in self._roster.owners
            and self._written[key[:-1]] > self._written[key]
        ):
            return False  # A crowd, as in "Hi Slicers".
        is_clear = slot.is_closed or (word[0].isupper() and not slot.after_pause)
        if not bearers.isdisjoint(present) or (
            word.istitle() and slot.is_closed and self._spelt_by(key, present)
        ):
            return is_clear
        if "_" in word:  # A username that has since been changed, or else a name from a program.
            return slot.is_closed and slot.kind in ("greeted", "thanked") and not word.isupper()
        if not word[0].isupper():
            return (
                slot.kind in ("greeted", "signed") and is_clear and not (slot.after_pause or self._small[key])
            )
        if self.is_common(key):
            may_be = bool(bearers) or (slot.kind == "greeted" and self._small[key] <= RARE)
            return may_be and is_first and slot.is_closed and slot.kind != "last"
        return is_clear and (slot.kind != "last" or bool(bearers))

    def _spelt_by(self, key: str, present: Set[str]) -> list[str]:
        """Those present whose username holds a name. A name of three letters must be its start."""
        holds = str.__contains__ if len(key) > 3 else str.startswith
        keys = self._roster.keys
        return [
            who for who in present if len(key) > 2 and any(holds(name, key) for name in keys.get(who, ()))
        ]

    def _read_prose(self, posts: Iterable[Post]) -> list[tuple[Post, Slot]]:
        """Count words, mentions and links to code, and return the slots."""
        found = []
        for topic, some in groupby(posts, attrgetter("topic")):
            thread = list(some)
            own = [(post._replace(code=""), list(slots(post.prose))) for post in thread]
            found += [(post, slot) for post, its in own for slot in its]
            prose = "\n".join(post.prose for post in thread)
            plain = "\n".join(_without_names(post.prose, its) for post, its in own)
            words = set(_PROSE_WORD.findall(" ".join(set(plain.split()))))
            self._written.update(set(map(key_of, words)))
            self._small.update(set(map(key_of, filter(str.islower, words))))
            self._topics += 1
            marked = list(MARKED.finditer(prose)) if "@" in prose or "/" in prose else []
            mentioned = {each["name"] for each in marked if each["mention"]}
            self.called.update({key_of(name) for name in sorted(mentioned) if self._is_account(name, topic)})
            for key in {key_of(each["name"]) for each in marked if each["hosted"]}:
                is_away = self._roster.present[topic].isdisjoint(self._roster.owners.get(key, ()))
                self._hosted[key] += 1 if is_away else -1
        return found

    def _is_account(self, name: str, topic: int) -> bool:
        """A mention that is nearly the username of someone in the topic is a slip, and becomes theirs."""
        roster = self._roster
        if name.lower() not in roster.accounts:
            near = {key: who for who in sorted(roster.present[topic]) for key in roster.keys.get(who, ())}
            for key in get_close_matches(key_of(name), near, 1, ALIKE):
                roster.accounts[name.lower()] = near[key]
                roster.add(near[key], name)
        return name.lower() in roster.accounts

    def _learn_names(self, found: list[tuple[Post, Slot]]) -> None:
        """Give a name to the one whose username holds it, or else to whoever is mostly meant by it."""
        roster = self._roster
        topics: dict[str, set[int]] = defaultdict(set)
        meant: dict[str, Counter[str]] = defaultdict(Counter)
        last_lines = Counter(
            (post.author, post.prose[slot.words[0][0] :]) for post, slot in found if slot.kind == "last"
        )
        for post, slot in found:
            present = roster.present[post.topic]
            if slot.kind == "last" and last_lines[post.author, post.prose[slot.words[0][0] :]] >= ENOUGH:
                slot = slot._replace(kind="signed")
            is_own = slot.kind in ("signed", "last")
            for start, end, whole in self.names_in(post.prose, slot, present):
                for key in {whole, *parts_of(post.prose[start:end])} if " " in whole else {whole}:
                    topics[key].add(post.topic)
                    if not present.isdisjoint(roster.bearers.get(key, ())):
                        continue
                    spelt, person = self._spelt_by(key, present), post.author if is_own else post.addressee
                    if len(spelt) == 1:
                        meant[key][spelt[0]] += ENOUGH
                    elif person and " and " not in post.prose[slot.words[0][0] : slot.words[-1][1]]:
                        meant[key][person] += ENOUGH if is_own or len(present) == 2 else 1
        for key, where in topics.items():
            self.called[key] += len(where)
            least = max(ENOUGH, meant[key].total() / 5)
            roster.bearers.setdefault(key, set()).update(who for who, n in meant[key].items() if n >= least)

    def _count_uses(self, posts: Iterable[Post], errors: Iterable[str]) -> None:
        """Count where a name stands for a thing, or is used far from all who bear it."""
        open_keys = set(self._roster.bearers)
        finder, searched = Finder(open_keys), len(open_keys)
        for error in errors:
            text = _VALUE.sub("", error)
            for start, end, key in finder.find(text):
                if key.replace(" ", "").isalpha():
                    (self._as_word if text[start:end].islower() else self._as_term)[key] += ENOUGH
                    self._things.add(key)
        for number, (topic, thread) in enumerate(groupby(posts, attrgetter("topic"))):
            text = "\n".join(f"{post.prose}\n{post.code}" for post in thread)
            for (key, is_small), weight in self._uses(text, finder, self._roster.present[topic]).items():
                (self._as_word if is_small else self._as_term)[key] += weight
                if self._is_settled(key):
                    open_keys.discard(key)
            if number % 500 == 0 and len(open_keys) < searched:
                finder, searched = Finder(open_keys), len(open_keys)

    def _is_settled(self, key: str) -> bool:
        least = SETTLED + TERM_RATIO * self.called[key]
        return self._as_word[key] > least and (self.is_term(key) or key in NOBODY)

    def _uses(self, text: str, finder: Finder, present: Set[str]) -> dict[tuple[str, bool], int]:
        uses: dict[tuple[str, bool], int] = {}
        for start, end, key in finder.find(text):
            use = key, text[start:end].islower()
            if uses.get(use) == ENOUGH or text[start - 1 : start] in ("@", "/", "\\"):
                continue
            if _DETERMINED.search(text, max(0, start - 7), start) and text[end : end + 2] not in ("'s", "’s"):
                uses[use] = ENOUGH
                self._things.add(key)
            elif use not in uses and present.isdisjoint(self._roster.bearers[key]):
                uses[use] = 1
        return uses


def _without_names(prose: str, found: Iterable[Slot]) -> str:
    """The prose without lower-case names in these slots, so that signing as "tom" does not make it a word."""
    for slot in found:
        start, end = slot.words[0]
        if slot.is_closed and not slot.after_pause and slot.kind != "thanked" and prose[start].islower():
            prose = prose[:start] + " " * (end - start) + prose[end:]
    return prose
