"""Learns from a forum's questions which words are products, and how each is spelled.

It only counts topics, so the result does not depend on their order.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import islice

from graphkit.text.systems import RELEASE_NAMES, is_release
from graphkit.text.versions import Mention

_LONGEST_AFFIX = 2  # By which two spellings of one product differ: torch and PyTorch, Urho and Urho3D.
_FEWEST_TOPICS = 3  # That must give a number to the forum's own product before a bare one is taken for its.
_OWN_SHARE = 0.8
_SLIP = 0.8  # The likeness of a name to one with a letter wrong.
_COMPARED = 40  # The commonest products, of which a rarer word may be another spelling.
_MOST_NUMBERS = 3  # A name with more in one question, and no other sign, is that of a measurement.
_RAREST_SERIES = 0.01

Stated = tuple[int, Mention]  # With its topic.


@dataclass(frozen=True)
class Products:
    names: Mapping[str, str]  # By each lower-case word for it, the commonest first.
    series: Mapping[str, frozenset[str]]  # The first numbers that a product's versions usually have.
    own: str  # The product that the forum is about,
    own_numbers: frozenset[str]  # and the numbers that hardly any other has.

    def version(self, mention: Mention) -> str | None:
        """Such as "CUDA 11.8", or None if the mention is no product's version."""
        word, number = mention.name.lower(), mention.number
        name = RELEASE_NAMES.get(word) or self.names.get(word)
        if name is None:
            return f"{self.own} {number}" if not word and number in self.own_numbers else None
        front, _, last = name.lower().rpartition(" ")
        if front and last == word and mention.before.lower() != front:
            return None  # Not every SDK is the Windows SDK.
        if name.lower() in RELEASE_NAMES:
            fits = is_release(name, number)
        elif "." in number and mention.form != "plain":
            fits = True
        else:
            fits = number != "0" and number.partition(".")[0] in self.series[name]
        return f"{name} {number}" if fits else None


def learn_products(stated: Iterable[Stated]) -> Products:
    """A word is a product if a report has a field for its version, or if questions write it as one."""
    by_word: dict[str, set[Stated]] = defaultdict(set)
    for topic, mention in stated:
        if mention.name:
            by_word[mention.name.lower()].add((topic, mention))
    names: dict[str, str] = {}
    numbers: dict[str, Counter[str]] = {}
    for word, own in sorted(by_word.items(), key=lambda item: (-len(item[1]), item[0])):
        if word in RELEASE_NAMES or _is_product(own):
            spelled, counted = RELEASE_NAMES.get(word) or _spelling(own), _numbers(own)
            same = (
                name for name in islice(numbers, _COMPARED) if _is_same(spelled, counted, name, numbers[name])
            )
            names[word] = name = RELEASE_NAMES.get(word) or next(same, spelled)
            numbers[name] = numbers.get(name, Counter()) + counted
    everywhere = _numbers(each for own in by_word.values() for each in own)
    leading = max(numbers, key=lambda name: numbers[name].total(), default="")
    own_numbers = frozenset(
        number
        for number, topics in numbers.get(leading, {}).items()
        if topics >= max(_FEWEST_TOPICS, _OWN_SHARE * everywhere[number])
    )
    return Products(names, {name: _series(own) for name, own in numbers.items()}, leading, own_numbers)


def _is_product(stated: set[Stated]) -> bool:
    """An ordinary word needs more topics than one that is written as only names are."""

    def topics(*forms: str) -> int:
        return len({topic for topic, mention in stated if mention.form in forms})

    if topics("field", "package"):
        return True
    is_name = topics("listed") or any(not mention.name.islower() for _, mention in stated)
    if topics("version") >= (1 if is_name else 3):
        return True
    numbers = Counter(topic for topic, _ in {(topic, mention.number) for topic, mention in stated})
    return topics("name") > 0 and max(numbers.values()) <= _MOST_NUMBERS


def _numbers(stated: Iterable[Stated]) -> Counter[str]:
    return Counter(number for _, number in {(topic, mention.number) for topic, mention in stated})


def _series(numbers: Counter[str]) -> frozenset[str]:
    firsts: Counter[str] = Counter()
    for number, topics in numbers.items():
        firsts[number.partition(".")[0]] += topics
    return frozenset(first for first, topics in firsts.items() if topics >= _RAREST_SERIES * firsts.total())


def _is_same(name: str, numbers: Counter[str], other: str, others: Counter[str]) -> bool:
    """Two names that differ by a short affix or a slip, where the rarer mostly has the other's numbers."""
    if abs(len(name) - len(other)) > _LONGEST_AFFIX + 1:
        return False
    if 2 * sum(topics for number, topics in numbers.items() if number in others) <= numbers.total():
        return _letters(name) == _letters(other)
    shorter, longer = sorted(map(_letters, (name, other)), key=len)
    has_affix = len(longer) - len(shorter) <= _LONGEST_AFFIX and shorter in longer
    return len(shorter) > 3 and (has_affix or SequenceMatcher(None, shorter, longer).ratio() > _SLIP)


def _letters(name: str) -> str:
    return name.lower().replace(" ", "").replace("-", "").replace("_", "")


def _spelling(stated: set[Stated]) -> str:
    """The commonest spelling, with the word that mostly stands before it, as in "Visual Studio".

    People drop capitals more often than they add them, so those inside a word count for more.
    """
    spellings = Counter(name for _, name in {(topic, mention.name) for topic, mention in stated})

    def weight(name: str) -> int:
        return spellings[name] * (1 if name.islower() else 2 if name[1:].islower() or name.isupper() else 4)

    name = max(sorted(spellings), key=weight)
    fronts = Counter(mention.before.lower() for _, mention in stated)
    front = max(sorted(fronts), key=fronts.__getitem__)
    written = Counter(mention.before for _, mention in stated if mention.before.lower() == front)
    first = max(sorted(written), key=written.__getitem__)
    is_part = front and 2 * fronts[front] > len(stated) and not first.islower()
    return f"{first} {name}" if is_part else name
