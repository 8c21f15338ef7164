"""Undoes what word processors, chat programs and web pages do to typed text."""

from __future__ import annotations

import re
import unicodedata
import warnings

_LOOKALIKES = {
    **dict.fromkeys("‘’‚‛′", "'"),
    **dict.fromkeys("“”„‟″", '"'),
    **dict.fromkeys("‐‑‒–—−", "-"),
    "…": "...",
}
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
# In a regex: an escape to keep; a dash that may be a range; another character, with any quantifier.
_IN_REGEX = re.compile(r"\\[ -~]|(?<=\w)([‐‑‒–—−])(?=\w)|\\?([^\x00-\x07\t-\x7f])([?*+]?)")


def as_typed(text: str) -> str:
    r"""The text with plain spaces, quotes and dashes, whole accented letters, and nothing invisible.

    >>> as_typed("can’t\N{NO-BREAK SPACE}op\N{SOFT HYPHEN}en “a”")
    'can\'t open "a"'
    """
    if text.isascii():
        return text
    return _NOT_ASCII.sub(lambda found: _typed(found[0]), unicodedata.normalize("NFC", text))


def regex_as_typed(regex: re.Pattern[str]) -> re.Pattern[str]:
    r"""The regex for text that went through `as_typed`, or itself if it is about just such characters.

    >>> regex_as_typed(re.compile("Wait…\N{NO-BREAK SPACE}[0–9]")).pattern
    'Wait\\.\\.\\.\\ [0-9]'
    """
    plain = _IN_REGEX.sub(_in_regex, unicodedata.normalize("NFC", regex.pattern))
    try:
        with warnings.catch_warnings(action="error"):
            compiled = re.compile(plain)
    except (re.error, FutureWarning):
        return regex
    return regex if compiled.search("") or compiled.groupindex != regex.groupindex else compiled


def _typed(character: str) -> str:
    return {"Zs": " ", "Cf": ""}.get(unicodedata.category(character), _LOOKALIKES.get(character, character))


def _in_regex(found: re.Match[str]) -> str:
    dash, character, quantifier = found.groups()
    if not character:
        return "-" if dash else found[0]
    if character == "\b":  # What TOML makes of \b between double quotes.
        return r"\b"
    return _typed(character) and re.escape(_typed(character)) + quantifier
