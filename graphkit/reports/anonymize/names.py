"""Replaces people's names in forum text, by where each stands and how the forum uses it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Set
from typing import NamedTuple

from graphkit.reports.anonymize.places import MAILBOX, MARKED, NOBODY, slots
from graphkit.reports.anonymize.roster import Roster
from graphkit.reports.anonymize.spelling import Finder, is_break, key_of, word_around
from graphkit.reports.anonymize.usage import RARE, Usage
from graphkit.text.secrets import without_secrets

SOMEONE = "someone"

_INSIDE, _GLUED = 4, 6  # The letters that a name needs to be known in an identifier, and in a run of letters.
_FAMOUS = 20  # Topics in which a person must be called by a shorter name, for that to be known in such a run.
_SURNAMES = 3
_NEXT_WORD = re.compile(r"(?:[ -]|(?<=[a-z])\.(?=[a-z]))([^\W\d_]+)(?![\w(])")
_WORD_BEFORE = re.compile(r"(?<=[a-z,] )([^\W\d_]+)[ -]\Z")
_MID_SENTENCE = re.compile(r"(?:(?<!\w)[a-z]+,? |\()\Z")
_SET_APART = re.compile(r" ?(?:[,:!]|[-–] |\n|\Z)")
_ACTS = re.compile(
    r"['’]s\b| (?:said|says|wrote|suggest(?:ed|s)|mentioned|pointed|asked|posted|(?:is|was) right)\b"
)
_DATE = re.compile(r"(?:Jan|Mar|Apr|April|May|Jun|June|Aug|August)\.?[ -]+\d")
_AN_ARTICLE = re.compile(r"\b(?i:the|an?|my|your|this) \Z")


class Span(NamedTuple):
    start: int
    end: int
    shown: str
    key: str = ""  # Of a bare name, which may run on into a surname.


class Names:
    """Hides the names of one forum.

    A name that the forum uses for nothing else is hidden wherever it stands. One that is also a word or a
    term is hidden only where it is plainly a person: in a mention, a greeting or a signature, or written as a
    name in a topic that its bearer takes part in.
    """

    def __init__(self, roster: Roster, usage: Usage) -> None:
        self._roster, self._usage = roster, usage
        keys = {key for key in roster.bearers if not key.replace(" ", "").isdigit()} - roster.bots
        keys = {key for key in keys if _letters(key) > 2 or (len(key) == 2 and usage.called[key] >= RARE)}
        self._words = {key for key in keys if usage.is_word(key)}
        self._terms = {key for key in keys if usage.is_term(key)}
        self._personal = {
            key for key in keys - self._words - self._terms if key in roster.owners or usage.called[key]
        }
        inside = {key for key in self._personal if len(key) >= _INSIDE}
        common_terms = {key for key in self._terms - roster.owners.keys() if not usage.is_rare(key)}
        self._finder = Finder(keys - inside - common_terms, inside)
        unspaced = sorted(roster.unspaced, key=lambda name: (-len(name), name))
        self._unspaced = re.compile("|".join(unspaced)) if unspaced else None

    def alias(self, username: str) -> str:
        """What to show for an account."""
        is_bot = username.lower() in self._roster.bots
        return username if is_bot else self._roster.accounts.get(username.lower(), SOMEONE)

    def hide(self, text: str, present: Set[str] = frozenset(), *, prose: bool = True) -> str:
        """The text without names and secrets. Those who are `present` are the likeliest to be meant.

        Code, errors and addresses are not `prose`: there a capital or a greeting says nothing.
        """
        text = without_secrets(text)
        marked = list(self._marked(text, present, prose))
        bare = [*self._bare(text, present, prose), *(self._addressed(text, present) if prose else ())]
        pieces, done = [], 0
        for span in _joined(text, [*marked, *(self._in_full(text, span) for span in bare)]):
            pieces += [text[done : span.start], span.shown]
            done = span.end
        return "".join([*pieces, text[done:]])

    def _marked(self, text: str, present: Set[str], prose: bool) -> Iterator[Span]:
        """E-mail addresses, mentions, profiles, home folders and accounts at code hosts."""
        for found in MAILBOX.finditer(text) if "@" in text or "[at]" in text else ():
            yield Span(*found.span(), f"{SOMEONE}@hidden")
        for found in MARKED.finditer(text) if any(map(text.__contains__, "@/\\[:")) else ():
            name, key = found["name"], key_of(found["name"])
            shown = self.alias(name)
            if found["mention"]:  # Else it is a decorator or a package's scope, as likely as not.
                is_mention = prose and text[found.end() : found.end() + 1] != "/"
                is_person = shown != SOMEONE and (is_mention or key in self._personal)
            elif found["hosted"]:
                is_person = key in self._roster.owners and not self._usage.is_project(key)
            else:
                is_person = True
            if is_person:
                yield Span(*found.span("name"), self._meant(key, present) if shown == SOMEONE else shown)
        if self._unspaced and not text.isascii():  # These scripts have no word boundaries to go by.
            for found in self._unspaced.finditer(text):
                yield Span(*found.span(), _one_of(self._roster.unspaced[found[0]]))

    def _addressed(self, text: str, present: Set[str]) -> Iterator[Span]:
        for slot in slots(text):
            for start, end, key in self._usage.names_in(text, slot, present):
                is_near = slot.is_closed and key in self._roster.owners and self._is_near(key, present)
                if key in self._terms and not (self._usage.is_rare(key) or is_near):
                    break
                yield Span(start, end, self._meant(key, present), key)

    def _bare(self, text: str, present: Set[str], prose: bool) -> Iterator[Span]:
        found = self._finder.find(text)
        keys_at = {(start, end): key for start, end, key in found}
        for start, end, key in found:
            if key in self._personal:
                if extent := self._extent(text, Span(start, end, "", key), present, keys_at):
                    yield Span(*extent, self._meant(key, present), key)
            elif self._is_name_here(text, Span(start, end, "", key), present, prose):
                yield Span(start, end, self._meant(key, present), key)

    def _extent(
        self, text: str, name: Span, present: Set[str], keys_at: Mapping[tuple[int, int], str]
    ) -> tuple[int, int] | None:
        """The start and end of what to hide for a personal name, which may touch other letters."""
        start, end, _, key = name
        opens, closes = is_break(text, start), is_break(text, end)
        first, last = word_around(text, start, end)
        called, is_near = self._usage.called[key], self._is_near(key, present)
        if (first, last) == (start, end):
            is_name = opens and closes and not _is_something_else(text, start, end, is_near)
            return (start, end) if is_name else None
        is_account = text[start:end].lower() in self._roster.accounts
        if not (is_near or called >= (RARE if is_account else _FAMOUS)) or (" " in key and not is_account):
            return None
        rest = keys_at.get((end, last) if opens else (first, start)) if opens or closes else None
        if rest and self._is_near(rest, self._roster.bearers[key]):  # Two names of one person.
            return start if opens else first, end if closes else last
        return self._inside_a_word(text, name, is_near)

    def _inside_a_word(self, text: str, name: Span, is_near: bool) -> tuple[int, int] | None:
        """The part to hide of an identifier or a run of letters, with any letter or two left at its ends."""
        start, end, _, key = name
        first, last = word_around(text, start, end)
        opens, closes = is_break(text, start), is_break(text, end)
        is_account = text[start:end].lower() in self._roster.accounts
        is_telling, is_famous = is_account and len(key) >= _GLUED, self._usage.called[key] >= _FAMOUS
        is_possessive = opens and text[end:last] == "s"
        is_sure = is_famous and (is_telling or is_possessive)
        if self._usage.is_known(key_of(text[first:last])) and not is_sure:
            return None
        if (opens and closes) or is_possessive or (is_telling and (opens or closes or len(key) > _GLUED)):
            return (first if start - first < 3 else start), (last if last - end < 3 else end)
        if is_famous and opens:  # A longer name, such as Gregory for Greg.
            return start, last
        ends_word = closes and is_account and is_near and text[start:end].islower()
        return (start, end) if is_famous and ends_word else None

    def _is_name_here(self, text: str, name: Span, present: Set[str], prose: bool) -> bool:
        """Whether a name that is also a word, a term, or only a part of a username, is a person here."""
        start, end, _, key = name
        spelt, is_near, usage = text[start:end], self._is_near(key, present), self._usage
        if not (is_near or spelt.istitle()) or key in NOBODY or _DATE.match(text, start):
            return False
        if _AN_ARTICLE.search(text, max(0, start - 6), start):
            return False
        acts = prose and _ACTS.match(text, end) is not None
        if self._roster.accounts.get(spelt.lower()) in present and (acts or not spelt.isalpha()):
            return usage.is_rare(key) or (acts and key not in self._terms)
        if key in self._terms:
            return is_near and prose and spelt.istitle() and usage.may_be_a_person(key)
        if key not in self._words:
            opens_text = start == 0 and not (acts or _SET_APART.match(text, end))  # As a title's first word.
            return is_near and not (spelt.isupper() or opens_text)
        if not (prose and spelt.istitle()):
            return False
        is_likely = is_near and (key in self._roster.owners or usage.called[key] > 0 or usage.is_rare(key))
        stands_out = acts or _capital_marks_a_name(text, start, end)
        return usage.is_mostly_a_person(key) or (is_likely and stands_out)

    def _in_full(self, text: str, span: Span) -> Span:
        """A name with the rare, capitalised words beside it: a surname, or a first name."""
        start, end, shown, key = span
        if not text[start].isupper() or text[start - 1 : start] == "@":
            return span
        for _ in range(_SURNAMES):
            after = _NEXT_WORD.match(text, end)
            end = after.end() if after and self._belongs(after[1], shown) else end
        before = _WORD_BEFORE.search(text, max(0, start - 20), start)
        return Span(before.start() if before and self._belongs(before[1], shown) else start, end, shown, key)

    def _belongs(self, word: str, person: str) -> bool:
        key, usage = key_of(word), self._usage
        if not word.istitle() or len(key) < 3 or key in NOBODY:
            return False
        is_theirs = any(key in name for name in self._roster.keys.get(person, ()))
        return usage.may_be_a_surname(key) or (is_theirs and key not in self._terms)

    def _is_near(self, key: str, present: Set[str]) -> bool:
        return not present.isdisjoint(self._roster.bearers.get(key, ()))

    def _meant(self, key: str, present: Set[str]) -> str:
        bearers = self._roster.bearers.get(key, set())
        return _one_of(self._roster.owners.get(key, set()) & present or bearers & present or bearers)


def _letters(key: str) -> int:
    return len(key) - key.count(" ")


def _capital_marks_a_name(text: str, start: int, end: int) -> bool:
    """Whether a capital is inside a sentence, or opens a line as in "Mark, which one?"."""
    if text[start - 1 : start] in "\n":
        return _SET_APART.match(text, end) is not None
    return _MID_SENTENCE.search(text, max(0, start - 30), start) is not None


def _is_something_else(text: str, start: int, end: int, is_near: bool) -> bool:
    """Whether a short name is here a file's ending, a month or an acronym."""
    spelt = text[start:end]
    if spelt.islower():
        return len(spelt) <= 3 and text[start - 1 : start] == "."
    return bool(_DATE.match(text, start)) or (len(spelt) == 3 and not (spelt.istitle() or is_near))


def _one_of(people: Set[str]) -> str:
    return next(iter(people)) if len(people) == 1 else SOMEONE


def _joined(text: str, spans: list[Span]) -> list[Span]:
    """The spans in order, with those that overlap, or that are two words of one name, as one."""
    joined: list[Span] = []
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        last = joined[-1] if joined else None
        if last and (span.start < last.end or _continues(text, last, span)):
            shown = span.shown if last.shown == SOMEONE and last.key and span.key else last.shown
            joined[-1] = last._replace(end=max(last.end, span.end), shown=shown)
        else:
            joined.append(span)
    return joined


def _continues(text: str, last: Span, span: Span) -> bool:
    is_one = last.shown == span.shown or SOMEONE in (last.shown, span.shown)
    return bool(last.key and span.key) and is_one and text[last.end : span.start] in ("", " ", "-", "_", ".")
