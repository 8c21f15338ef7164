"""The numbers in a line that may be versions, each with the word that it belongs to.

Nothing here knows a product. Whether the word names one is decided over the whole forum.
"""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from graphkit.text.systems import RELEASE_NAMES
from graphkit.text.words import STOP_WORDS

# A quick test for the lines that are worth reading, in the syntax of RE2.
SIGN = r"""[A-Za-z+_](?:\.? *|[ .…]*: *| ?[-–(] ?| ?=+ ?)['"‘“]?\d{1,4}\.\d{1,3}(?:\D|$)"""

_SAYS_VERSION = frozenset(
    "version versions ver vers v release releases stable nightly preview lts".split()  # noqa: SIM905
)
# Words that can stand between a name and its number.
_BETWEEN = _SAYS_VERSION | frozenset(
    """
    is was are the latest newest current currently new old older recent last build beta official edition
    toolkit runtime library package framework software app application engine compiler server client
    tools compilation number no used installed : ( = - – , * ' " ‘ “
    """.split()  # noqa: SIM905
)
# Words that stand before a number, or before "version", and name no product.
_ORDINARY = STOP_WORDS | frozenset(
    """
    use uses try run runs install installs download upgrade update downgrade need needs require requires
    support supports say says show shows return returns take takes got found built see work works think
    previous earlier newer later next first second final actual available default different specific
    minimum maximum min max least around approximately roughly versus vs except including beyond against
    tag branch checkout commit code source image binary file files extension extensions module system os
    value values size time step section chapter figure fig table page example tutorial tutorials title
    edit note error warning issue problem behavior behaviour result total model data address ip host port
    line rate score loss range type info debug dev development pre post master main revision rev
    since already instead today tomorrow yesterday monday tuesday wednesday thursday friday saturday sunday
    find finds provide provides reinstall start program project patch link header original changelog hour
    suitable factory
    """.split()  # noqa: SIM905
)
_LEADS_TO_NAME = frozenset(
    "use using used with on in under for to from and or running install installed have".split()  # noqa: SIM905
)
_ASKS_FOR = frozenset("require requires required requested least minimum supports".split())  # noqa: SIM905

_DOTTED = re.compile(r"([0-9](?<![0-9/\\[].)[0-9]{0,3}\.[0-9]{1,3})(?![0-9])((?:\.[0-9]+)*)")
_WHOLE = re.compile(r"([0-9](?<![0-9.,/\\[(_-].)[0-9]{0,3})(?![\w/:-]|[.,][0-9])()")
_TOKEN = re.compile(r"[\w./\\+-]*[\w+]|\S")
_RESPELLED = re.compile(r"[-_][vV]$| [vV](?:er)?\.|[._]_*version_*\b| [vV]ersion [.…]+|toolkit\b")
_NAME = re.compile(r"(?:\d?[A-Za-z][A-Za-z0-9]*(?:[-_][A-Za-z][A-Za-z0-9]*)?(?:\+\+)?)")
_MIXED_CASE = re.compile(r"^[A-Z]\w*[a-z][A-Z]")
_NO_VERSION = re.compile(
    r"[/\\%°]\D|[%°]|[ef]\b|e[-+]?\d|\+(?!\w)|[\w.+-]*[/\\][A-Za-z_]|[\w.+-]*\.(?:so|dylib|dll|lib|whl|gz|a)\b"
    r"| ?[x×*] ?(?!64\b|86)\d| ?(?:[mcnuµμ]m|[kmgt]i?b|[kmg]?hz|[mun]?s|sec\w*|min\w*"
    r"|hours?|days|years|times|deg\w*|fps)\b"
    r"|\)? (?:or|and) (?:higher|later|newer|above|greater|up)\b|\S* documentation",
    re.IGNORECASE,
)
_NAMED_AFTER = re.compile(
    r"[\w.-]*(?: (?:version|release|stable|nightly|build))* of (?:the )?(?:3[dD] )?(\w+)"
)
_VERSION_AFTER = re.compile(r"\S* \(?(?:version|release|stable|nightly|preview)", re.IGNORECASE)
_GOES_ON = re.compile(r"[\w.+-]*(?: ?[,/&]| and| or| to| vs\.?| ->)+ ?(?:version )?v?", re.IGNORECASE)
# What an installer says of the packages that others need.
_INSTALLER = re.compile(
    r"\W*(?:Collecting|Requirement|Downloading|Using cached|Uninstalling|Found existing) "
)
_LOG = re.compile(r"\[[A-Z]{3,}\]|\W?\d{4}[-/]\d\d[-/]\d\d[ T]\d")
_CONTEXT = 50

Form = Literal["field", "package", "version", "name", "plain", "listed"]


class Mention(NamedTuple):
    """`form` is the evidence that the word names a product, strongest first.

    - `field`: a line of a template or report, as in "CMake version: 3.16".
    - `package`: a pin or a row of a package list, as in "numpy==1.26.4".
    - `version`: the number is one, by its three parts or a word such as "version".
    - `name`: the word has the capitals of a name, as in "with CUDA 11.8".
    - `plain`: a word and a number.
    - `listed`: a label's value, or a number that is joined to the word, which proves nothing.
    """

    name: str  # As written. Empty if no word in front could be a name.
    number: str  # Its first two parts.
    form: Form
    before: str = ""  # The word in front of the name, if that could be part of it.


def version_mentions(line: str, whole_after: tuple[str, ...] = ()) -> list[Mention]:
    """The numbers with a dot or, given lower-case names in `whole_after`, their numbers without one.

    >>> version_mentions("It fails with CUDA 11.8 and 12.1, after 1.5 s.")
    [Mention(name='CUDA', number='11.8', form='name', before=''), \
Mention(name='CUDA', number='12.1', form='name', before='')]
    """
    line = line.partition("(from versions:")[0]
    if _INSTALLER.match(line) or (_LOG.match(line) and "version" not in line.lower()):
        return []
    found: list[Mention] = []
    last_end = -_CONTEXT
    for match in (_WHOLE if whole_after else _DOTTED).finditer(line):
        start, end = match.span()
        goes_on = start - last_end < _CONTEXT and _GOES_ON.fullmatch(line, last_end, start)
        if not (goes_on or _may_follow_name(line[max(0, start - _CONTEXT) : start], whole_after)):
            continue
        if _is_no_version(match):
            continue
        if mention := found[-1]._replace(number=match[1]) if goes_on else _mention(match):
            found.append(mention)
            last_end = end
    return found


def _may_follow_name(left: str, names: tuple[str, ...]) -> bool:
    """A quick test, which most numbers fail. Without `names`, it only rules out a row of numbers."""
    if not names:
        return left.rstrip(" ,-")[-1:] not in "0123456789[]"
    return left.lower().rstrip(" :").removesuffix(" v").rstrip(":").removesuffix(" version").endswith(names)


def _is_no_version(match: re.Match[str]) -> bool:
    """A measurement, a date, an address, a path, an attribute, or a least version that something asks for."""
    line, start = match.string, match.start()
    in_front = line[max(0, start - 2) : start]
    return bool(
        (in_front.endswith(".") and in_front.lower() not in ("v.", "r."))
        or match[2].count(".") > 1 + (len(match[1].partition(".")[0]) < 3)
        or (match[1][0] == "0" and match[1][1:2] != ".")
        or match[1] == "0.0"
        or in_front == '="'
        or _NO_VERSION.match(line, match.end())
    )


def _mention(match: re.Match[str]) -> Mention | None:
    line, (start, end), number = match.string, match.span(), match[1]
    left = line[max(0, start - _CONTEXT) : start]
    words, between = _words_before(left)
    says_version = not _SAYS_VERSION.isdisjoint(between) or bool(_VERSION_AFTER.match(line, end))
    if ("," in between and not says_version) or not _ASKS_FOR.isdisjoint(map(str.lower, words[-3:])):
        return None
    if ":" in between and not says_version and 2 < len(words) < 7 and all(map(str.isalpha, words)):
        words = words[:1]  # As in "CUDA used to build it: 11.8".
    previous, name = ["", "", *words][-2:]
    is_version = says_version or bool(match[2])
    is_joined = not between and not left.endswith(" ")
    if not _could_be_name(name):
        return None if is_joined and name else _nameless(match, name, is_version)
    if is_joined and "." not in number and name.islower() and name not in RELEASE_NAMES:
        return None  # A command or a variable, such as pip3.
    front = previous if previous.isalpha() and _could_be_name(previous) else ""
    if says_version:
        return Mention(
            name, number, "field" if ":" in between and not previous.isalpha() else "version", front
        )
    if is_joined or left.endswith("  ") or not between.isdisjoint(":="):
        is_package = is_version and (left.endswith("==") or (left.endswith("  ") and not previous))
        return Mention(name, number, "package" if is_package else "listed", front)
    return Mention(name, number, _in_prose(name, previous, between, match), front)


def _in_prose(name: str, previous: str, between: frozenset[str], match: re.Match[str]) -> Form:
    if between - {"(", "'", "‘", '"', "“"} or match.string.endswith(f"{name}(", 0, match.start()):
        return "plain"
    if match[2]:
        return "version"
    is_name = _MIXED_CASE.search(name) or (not name.islower() and previous.lower() in _LEADS_TO_NAME)
    return "name" if is_name and not between and match[1][0] != "0" else "plain"


@lru_cache(1024)  # A template's lines begin alike.
def _words_before(left: str) -> tuple[tuple[str, ...], frozenset[str]]:
    """The words up to the one that may be the name, and what stands between that and the number."""
    words, between = _TOKEN.findall(_RESPELLED.sub(" version ", left).removesuffix("_")), set()
    while words and words[-1].lower() in _BETWEEN:
        between.add(words.pop().lower())
    if words and words[-1] in ("X", "x", "OS", "os", "Os") and "".join(words[-2:]).lower() in RELEASE_NAMES:
        words[-2:] = ["macOS"]
    return tuple(words), frozenset(between)


def _nameless(match: re.Match[str], word: str, is_version: bool) -> Mention | None:
    """A number with no name in front. The name may follow, as in "version 2.1 of PyTorch"."""
    if is_version and (after := _NAMED_AFTER.match(match.string, match.end())) and _could_be_name(after[1]):
        return Mention(after[1], match[1], "plain")
    return Mention("", match[1], "plain") if is_version or word.lower() in _LEADS_TO_NAME else None


@lru_cache(4096)
def _could_be_name(word: str) -> bool:
    lower = word.lower()
    return (
        1 < len(word) <= 30
        and lower not in _ORDINARY
        and lower not in _BETWEEN
        and not ("_" in word and word.isupper())
        and not (len(word) > 4 and lower.endswith(("ed", "ing", "ly")) and word[1:].islower())
        and bool(_NAME.fullmatch(word))
    )
