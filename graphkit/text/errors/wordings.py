"""Well-known messages, from wordings.toml: those that versions word differently or that stand bare."""

import re
import tomllib
from collections.abc import Callable, Iterable
from functools import cache
from importlib.resources import files

import msgspec

from graphkit.text.errors.keys import split_kind
from graphkit.text.errors.symbols import class_name, program_name, symbol_name

_BARE_WORDS = 9
_TIDY: dict[str, Callable[[str], str]] = {"symbol": symbol_name, "command": program_name, "java": class_name}
_compiled = cache(re.compile)


class Wording(msgspec.Struct, frozen=True):
    """A line that holds one of the cues, and in which the regex is found, reports the signature."""

    cues: frozenset[str]
    regex: str
    signature: str

    def apply(self, line: str) -> str:
        """The signature with the regex's groups filled in, or "" if the regex is not found."""
        found = _compiled(self.regex).search(line)
        if not found:
            return ""
        return self.signature.format(
            **{name: _TIDY.get(name, str)(found[name]) for name in found.groupdict()}
        )


def _from_signature(signature: str) -> Wording:
    """A message is known by its first words, in any case, with anything short in place of a mask."""
    start = " ".join(split_kind(signature)[1].split()[:_BARE_WORDS]).strip("* ")
    cue = max(re.findall(r"\w[\w -]*\w", start), key=len)
    regex = ".{1,80}?".join(re.escape(run.strip()) for run in start.split("*"))
    return Wording(frozenset([cue]), f"(?i){regex}", signature)


_FILE = tomllib.loads(files("graphkit.text.errors").joinpath("wordings.toml").read_text(encoding="utf-8"))
BARE: list[str] = _FILE["bare"]
REWORDED = msgspec.convert(_FILE["reworded"], list[Wording])
_WORDINGS = [*REWORDED, *map(_from_signature, BARE)]
WORDING_CUES = frozenset(cue for wording in _WORDINGS for cue in wording.cues)


def known_signature(line: str, cues: Iterable[str]) -> str:
    """The signature of the first wording that fits a plain line which holds these cues, or ""."""
    signatures = (wording.apply(line) for wording in _cued(WORDING_CUES.intersection(cues)))
    return next(filter(None, signatures), "")


@cache
def _cued(cues: frozenset[str]) -> list[Wording]:
    return [wording for wording in _WORDINGS if wording.cues & cues]
