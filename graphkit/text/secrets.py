"""Masks the passwords, keys and tokens that people paste along with their logs and settings.

A secret is known by its place (in an address, after a name that announces one) or by its issuer's prefix.
What only stands for a secret, such as `$PASSWORD` or `<your key>`, stays, since a fix may depend on it.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from msgspec.structs import replace

from graphkit.text.blocks import Block

MASK = "[hidden]"

_PASSWORD = r"pass(?:word|wd|phrase)|pwd|(?<=_)pass|secret|(?:api|access|secret|private|account)[ _-]?key"
_TOKEN = r"token|(?<![a-z])key|auth|credentials?|sig(?:nature)?|session(?:_?id)?"
_NAMED = re.compile(
    rf"""(?=[ackpst])(?:(?P<password>{_PASSWORD})|{_TOKEN}) \\?["'”’]?\]? (?P<sign>\ ?(?:=>|=|:)\ *)
    (?=\\?["'“‘](?P<quoted>[^\n"'“”‘’\\]{{1,2000}})
      | (?P<bare>(?:[^\s"'“”‘’`&,;\\]|[&,;](?![\w.-]+(?:\ \w+)?=|\s|$)){{1,2000}}))""",
    re.IGNORECASE | re.VERBOSE,
)
_NAMED_HINTS = ("pass", "pwd", "secret", "key", "token", "auth", "credential", "sig", "session")
# Each pattern follows the words without which it cannot match, which spares most texts the search.
_PLACED = {
    ("@",): r"://[^\s/:@]*:(?!\d+(?:[/?,]|\s))([^\s/]{1,200})@",
    ("bearer ", "authorization"): (
        r"""(?i:bearer |authorization["'”’]?\s?[:=,] ?["'“‘]?(?:[a-z]{3,6} )?)(?!AWS4|token=)"""
        r"(?=[\w.~+/=-]{0,60}(?:[\d=]|[a-z][A-Z]))([\w.~+/=-]{8,})"
    ),
    ("--pass", "--api-key", "--token"): r"""--(?:password|api-key|token) ["']?(?!-)([^\s"'“‘]+)""",
    ("curl",): r"""curl [^\n]{0,300}?(?<=\s)(?:-u|--user) ["']?[^\s:]+:([^\s"']+)""",
    ("password '", "password ‘", "identified by"): (
        r"(?:PASSWORD|(?:with|encrypted) password|IDENTIFIED BY|['’] identified by) ['‘]([^'’\n]+)"
    ),
    ("private key-",): r"PRIVATE KEY-----\s*([A-Za-z\d+/=]{20,}(?:\s+[A-Za-z\d+/=]{4,}(?!\S))*)",
    ("hooks.slack.com",): r"hooks\.slack\.com/services/([\w/]{20,})",
    ("akia", "asia", "aiza", "eyj", "sk-", "hf_", "xox", "glpat-", "github_pat_", "ghp_", "gho_", "ghs_"): (
        r"(?<![\w-])((?:AKIA|ASIA)[A-Z\d]{16}\b|AIza[\w-]{35}|eyJ[\w-]{10,}\.[\w-]{10,}\.[\w-]+"
        r"|hf_[A-Za-z\d]{30,}|(?:sk-|xox[abps]-|glpat-|github_pat_|gh[pos]_)(?=[\w-]*\d)[\w-]{20,})"
    ),
}
_PLACES = {hints: re.compile(pattern) for hints, pattern in _PLACED.items()}
_STAND_IN = re.compile(
    r"""[$<\[{(%=].* | [*x.…~\#_-]+ | ~?/[\w./-]* | .*(?:your|redacted|xxxx|\*\*\*).*
    | none|null|nil|true|false|yes|no|str|string|required
    | (?:my|[a-z_]*_)?(?:pass(?:word|wd)?|pwd|secret|(?:api[ _]?)?key)""",
    re.IGNORECASE | re.VERBOSE,
)
_CODE = re.compile(r"[A-Za-z_][\w.]*[(\[].*|[A-Za-z_]+(?:\.[A-Za-z_]+)+|[A-Z]+(?:_[A-Z]+)+")
_LONG = re.compile(r"(?=\D*\d)(?=[^A-Za-z]*[A-Za-z])[\w+/=%.~:|-]{16,}")
_WORDS = re.compile(r"(?:(?:[A-Z]?[a-z]{2,}|[A-Z]{2,}|\d{1,4}(?!\d)|(?<=[_./:-])[a-z]\d*)[_./:-]*+)++")


def without_secrets(text: str) -> str:
    """The text with `MASK` in the place of each secret.

    >>> without_secrets("postgresql://app:s3cret@db/app and /results.csv?api_key=Zx81kQ0a&page=2")
    'postgresql://app:[hidden]@db/app and /results.csv?api_key=[hidden]&page=2'
    """
    pieces, done = [], 0
    for start, end in sorted(_candidates(text)):
        if end > max(start, done) and not _STAND_IN.fullmatch(text, start, end):
            pieces += [text[done:start], MASK] if start >= done else []
            done = end
    return "".join([*pieces, text[done:]])


def block_without_secrets(block: Block) -> Block:
    """A block of a post, masked in its words and its addresses."""
    return replace(
        block,
        text=without_secrets(block.text),
        url=block.url and without_secrets(block.url),
        title=block.title and without_secrets(block.title),
        links=tuple((without_secrets(words), without_secrets(url)) for words, url in block.links),
    )


def _candidates(text: str) -> Iterator[tuple[int, int]]:
    holds = text.lower().__contains__
    for hints, place in _PLACES.items():
        if any(map(holds, hints)):
            yield from (found.span(1) for found in place.finditer(text))
    for found in _NAMED.finditer(text) if any(map(holds, _NAMED_HINTS)) else ():
        value = found["quoted"] or found["bare"].rstrip(".:,;&)]}>")
        if _looks_random(value) or (found["password"] and _is_literal(value, found)):
            start = found.start("quoted" if found["quoted"] else "bare")
            yield start, start + len(value)


def _looks_random(value: str) -> bool:
    """Programs call much else a token or a key, such as `layer4.0.conv1.weight`."""
    return bool(_LONG.fullmatch(value) and not _WORDS.fullmatch(value))


def _is_literal(value: str, found: re.Match[str]) -> bool:
    """Whether the value is no code, and no word of a sentence such as "Password: the one I was sent"."""
    if value != value.strip() or _CODE.fullmatch(value):
        return False
    if found["quoted"] or found["sign"] == "=" or not value.replace("_", "").isalpha():
        return True
    text, end = found.string, found.end("bare")
    before = text[max(0, found.start() - 80) : found.start()].rpartition("\n")[2]
    return " " not in before.lstrip(" -") and text[end : end + 1] in "\r\n"
