"""From the tokens of a text to the terms that are compared."""

from __future__ import annotations

import re
from collections.abc import Sequence

import Stemmer

STOP_WORDS = frozenset(
    """
    a about above after again all also am an and another any anybody anyone anything are aren as at be
    because been before being below between both but by can cannot could couldn d did didn do does doesn
    doing don done down during each e else etc even ever every everyone few for from further g get gets
    getting got had has hasn have haven having he her here him his how however i ie if im in into is isn it
    its just let like ll m may maybe me might more most much must my myself no nor not now of off ok okay on
    once one only or other others our out over own per quite re really s same seem seems she should shouldn
    so some somebody someone something still such sure t than that the their them then there these they
    thing things think this those though through to too under until up us ve very via want wanted was wasn
    way we well were what when where whether which while who whom why will with without won would wouldn yes
    yet you your
    advance appreciate appreciated cheers dear guys hello help hey hi please regards sorry thank thanks
    com http https org www
    """.split()  # noqa: SIM905
)

_LONGEST = 40
UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\u0e00-\u0e7f"  # Scripts written without spaces.
_WORD = re.compile(rf"[{UNSPACED}]+|[^\W{UNSPACED}]+")
_IS_UNSPACED = re.compile(f"[{UNSPACED}]")
_PART = re.compile(r"[A-Z]?[a-z]{2,}|[A-Z]{2,}(?![a-z])")
_STEMMER = Stemmer.Stemmer("english", maxCacheSize=0)


def stem(word: str) -> str:
    """The Snowball stem of an English word, in lower case."""
    return str(_STEMMER.stemWord(word.lower()))


def terms(token: str) -> list[str]:
    """The stems in a token. An identifier also gives its parts; Chinese and the like give character pairs.

    >>> terms("Loading"), terms("DataLoader"), terms("the"), terms("1024")
    (['load'], ['dataload', 'data', 'loader'], [], [])
    """
    return list(map(stem, words_in(token)))


def terms_of_each(tokens: Sequence[str]) -> tuple[list[str], list[int]]:
    """The `terms` of many tokens end to end, and how many each has."""
    words = list(map(words_in, tokens))
    return _STEMMER.stemWords([word.lower() for some in words for word in some]), list(map(len, words))


def words_in(token: str) -> list[str]:
    """The words behind the `terms` of a token, as it spells them."""
    found = []
    for word in (token,) if token.isascii() else _WORD.findall(token):
        if not word.isascii() and _IS_UNSPACED.match(word):
            found += [word[i : i + 2] for i in range(max(len(word) - 1, 1))]
        elif 1 < len(word) <= _LONGEST and not word.isdigit():
            parts = () if word[1:].islower() and word.isalpha() else _PART.findall(word)
            words = (word, *parts) if len(parts) > 1 else (word,)
            found += [each for each in words if each.lower() not in STOP_WORDS]
    return found
