"""When two signatures are one error: they have the same key, and so the same id."""

import re
from functools import lru_cache
from hashlib import blake2b

from graphkit.text.errors.messages import EXCEPTION

#: Later letters are where messages ramble, are cut off, and differ between versions.
KEY_LETTERS = 56

_KIND = re.compile(rf"(?:({EXCEPTION}|\w+ (?:[Ee]rror|fatal)|error [A-Z]+\d+)(?:: |$))+")
_WORD = re.compile(r"[^\W_]+|(?<!\S)-\d+|'[^\w\s*]{1,2}'")  # also a status below zero, and quoted punctuation
NEGATION = re.compile(r"\b(?:can ?not|can't|could ?n[o']t|unable to|failed to)\b")
_JOINT = re.compile(r"[._/:-](?<=\w.)[._/:-]*(?=\w)")
FILLER = frozenset(["a", "an", "the", "is", "are", "was", "were", "be", "being", "been", "has", "have"])
TELLING = re.compile(r"'[^' ]+'|(?<![\w*])-?\d\w*|: [^:]{1,40}(?=[^:]*$)")


def split_kind(signature: str) -> tuple[str, str]:
    """A signature's kind, such as an exception's name, and its message."""
    kind = _KIND.match(signature)
    return (kind[1], signature[kind.end() :]) if kind else ("", signature)


def words_of(message: str) -> list[str]:
    """The words of a masked message that count, in one spelling. A dotted name is one word."""
    text = NEGATION.sub("cannot", message.lower()).replace("n't", " not")
    return [word for word in _WORD.findall(_JOINT.sub("", text)) if word not in FILLER]


@lru_cache(maxsize=4096)
def error_id(signature: str) -> str:
    """A short hash of a signature's key.

    The key is the message's first letters, whatever their case and spacing, and then whatever names,
    statuses and last cause follow them. The kind counts only where the message says little.

    >>> error_id("OSError: Could not open the sound device *") == error_id("cannot open sound device")
    True
    """
    kind, message = split_kind(signature)
    if code := re.match(r"\[WinError -?\d+\]", message):  # the text after it is in the user's language
        return _digest(code[0])
    words = words_of(message)
    key = "".join(words)
    if len(key) > KEY_LETTERS:
        key = key[:KEY_LETTERS] + "".join(words_of(" ".join(TELLING.findall(message))))
    return _digest(key if len(words) > 3 or not kind else f"{kind.lower()} {key}")


def _digest(key: str) -> str:
    return blake2b(key.encode(errors="replace"), digest_size=5).hexdigest()
