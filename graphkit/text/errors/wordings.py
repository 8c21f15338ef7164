"""Well-known messages, from wordings.toml: those that versions word differently or that stand bare."""

import re
import tomllib
from collections import defaultdict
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

    cues: list[str]
    regex: str
    signature: str


def _from_signature(signature: str) -> Wording:
    """A message is known by its first words, in any case, with anything short in place of a mask."""
    runs = " ".join(split_kind(signature)[1].split()[:_BARE_WORDS]).strip("* ").split("*")
    cue = max(re.findall(r"\w[\w -]*\w", "*".join(runs)), key=len)
    return Wording([cue], "(?i)" + ".{1,80}?".join(re.escape(run.strip()) for run in runs), signature)


def _load() -> list[Wording]:
    table = tomllib.loads(files(__package__).joinpath("wordings.toml").read_text(encoding="utf-8"))
    return [*msgspec.convert(table["reworded"], list[Wording]), *map(_from_signature, table["bare"])]


WORDINGS = _load()
_BY_CUE = defaultdict(list)
for _number, _wording in enumerate(WORDINGS):
    for _cue in _wording.cues:
        _BY_CUE[_cue].append(_number)
WORDING_CUES = frozenset(_BY_CUE)


def known_signature(line: str, cues: Iterable[str]) -> str:
    """The signature of the first wording that fits a plain line which holds these cues, or ""."""
    for number in sorted({number for cue in cues for number in _BY_CUE.get(cue, ())}):
        if found := _compiled(WORDINGS[number].regex).search(line):
            parts = {name: _TIDY.get(name, str)(text) for name, text in found.groupdict().items()}
            return WORDINGS[number].signature.format(**parts)
    return ""
