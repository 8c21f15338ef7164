"""The places in a text that are kept for a person's name: greetings, signatures, mentions and addresses."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from graphkit.text.words import STOP_WORDS, UNSPACED

# Words that stand where a name would and are not names, as in "Hi everybody".
NOBODY = (STOP_WORDS - {"will", "may", "don", "won"}) | frozenset(
    """
    everybody folks friend friends people team teams community forum members users experts developers devs
    colleagues sir sirs madam mam man mate bro buddy dude world god support admin admins staff moderators
    dr prof professor doctor mr mrs ms best kind sincerely edit update ps solved fixed alot thx tnx tia merci
    greetings wishes
    """.split()  # noqa: SIM905
)

# The accounts of systems and services, which name no person.
_SERVICE = r"(?:root|admin|user|ubuntu|debian|pi|ec2-user|docker|runner|jovyan|Public|Shared)"
_LETTER = rf"[^\W\d_{UNSPACED}]"
_NAME = rf"{_LETTER}[^\W{UNSPACED}]*+(?:(?:-|\.(?=[a-z])){_LETTER}[^\W{UNSPACED}]*+)*+"
_NAMES = rf"{_NAME}(?:(?: and | & | )(?![a-z]){_NAME}){{0,3}}"
_TITLE = r"(?:dr|prof|professor|m(?-i:r)|mrs)(?:\. ?| )"
_HELLO = r"hi|hello|hey|dear|hallo|hola|olá|ciao|bonjour|salut|привет"
_THANKS = (
    r"(?:thanks|thank you|thankyou|thx|cheers|sorry|merci|danke|gracias|grazie|obrigad[oa]|спасибо)"
    r"(?: again| so much| very much| a lot| to)?"
)
_CLOSE = r"regards|wishes|sincerely|cheers|greetings|best(?=,|\n)|br(?=,|\n)|grüße|saludos|cordialement"
_ADDRESSING = re.compile(
    r"(?<!\w)(?i:(?=[bcdghmoprstwпс])(?:"
    rf"(?:(?P<greeted>{_HELLO})|{_THANKS})(?: +|(?P<pause> ?[,，!] *))(?:{_TITLE})*|{_TITLE}"
    rf"|(?P<signed>my name is |(?:{_CLOSE}) ?[,.!]?\s+-?(?=.{{2,40}}$))"
    rf"))(?=(?P<names>{_NAMES}))",
    re.MULTILINE,
)
_LAST_LINE = re.compile(
    rf"(?:^|(?P<dash>(?:^|(?<=[.!?] ))[-–—~]+ ?))(?P<names>{_NAMES})\.?\s*\Z", re.MULTILINE
)
_THANKED = re.compile(rf"(?i:{_THANKS}|advance|help)[,.!]*\Z")
_END = re.compile(r" ?(?:[,，.!:;)]|-\s|$)", re.MULTILINE)
_EACH_NAME = re.compile(_NAME)
_TAIL = 50  # Characters of a signature.

_HANDLE = rf"[^\W{UNSPACED}](?:(?:[^\W{UNSPACED}]|[.-])*[^\W{UNSPACED}])?"
_HOME = rf"(?!{_SERVICE}(?![\w .-]))(?:\w+(?: \w+){{1,2}}(?=[/\\])|\w(?:[\w.-]*\w)?)"
_CODE_HOSTS = (
    r"github(?:usercontent)?\.com|gitlab\.com|bitbucket\.org|codeberg\.org|huggingface\.co|kaggle\.com"
)
_MARKS = {
    "mention": r"(?<![A-Za-z\d])@",
    "account": r"""/u/|[?&]u=|/user_avatar/[^/\s]+/|\[quote=["“]?|linkedin\.com/in/|(?:twitter|\bx)\.com/""",
    "home": r"(?<![\w.])/home/|[/\\]Users[/\\]+|(?<=:)[/\\]+users[/\\]+",
    "hosted": rf"(?:{_CODE_HOSTS})[/:]",
}
MARKED = re.compile(
    "(?=[@/\\\\?&\\[bcghkltx])(?:"
    + "|".join(f"(?P<{kind}>{mark})" for kind, mark in _MARKS.items())
    + rf")(?P<name>(?(home){_HOME}|(?:{_HANDLE}|\w+)))"
)
# An e-mail address, or the user in a shell's prompt. Neither `git@host` nor `icon@2x.png` is one.
MAILBOX = re.compile(
    rf"(?<![A-Za-z\d_.+-])(?!git@|{_SERVICE}@[\w-]+[: ])"
    r"[A-Za-z\d_.+-]{1,64}+(?:@|\[at\])(?!\dx\.)"
    r"(?:[\w-]+(?:\.[\w-]+)*\.[a-zA-Z]{2,}(?![A-Za-z\d])|[\w.-]+(?=[: ][~/]))"
)


class Slot(NamedTuple):
    """Words that stand where a name would. A `last` line says less than one that is `signed`."""

    kind: Literal["greeted", "thanked", "signed", "last"]
    words: list[tuple[int, int]]
    after_pause: bool  # As in "Hi, Ubuntu fails",
    is_closed: bool  # and as in "Hi, Maria!".


def slots(prose: str) -> Iterator[Slot]:
    r"""Each greeting, word of thanks, title and signature that is followed by words.

    >>> [slot[:2] for slot in slots("Hi Dr. Ada Quill, it works.\nRegards,\nBo\nLab 4, Leeds")]
    [('greeted', [(7, 10), (11, 16)]), ('signed', [(37, 39)])]
    """
    for found in _ADDRESSING.finditer(prose):
        kind: Literal["greeted", "thanked", "signed"]
        kind = "greeted" if found["greeted"] else "signed" if found["signed"] else "thanked"
        words = _words(found)
        yield Slot(kind, words, bool(found["pause"]), bool(_END.match(prose, found.end("names"))))
    start = max(prose.rfind("\n") + 1, len(prose) - _TAIL, 1)
    if last := _LAST_LINE.search(prose, start):
        above = prose[max(0, last.start() - 200) : last.start()].rstrip().rpartition("\n")[2]
        is_signed = not above.startswith(tuple("-–—")) if last["dash"] else _THANKED.search(above)
        yield Slot("signed" if is_signed else "last", _words(last), False, True)


def _words(found: re.Match[str]) -> list[tuple[int, int]]:
    first, *others = _EACH_NAME.finditer(found.string, *found.span("names"))
    return [first.span(), *(word.span() for word in others if word[0] != "and")]
