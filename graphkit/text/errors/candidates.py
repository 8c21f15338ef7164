"""The few lines of a text that may report an error. Only these are read closely."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate

from graphkit.text.errors.cues import Cues, flatten, places
from graphkit.text.errors.statuses import SIGNAL_CUES, STATUS_CUES
from graphkit.text.errors.wordings import WORDING_CUES

#: A longer line is read in pieces, so that no regex ever sees more than this.
MAX_LINE = 2000

# People use these words all the time, so they count only on a line that begins as a program's would.
_COMMON = frozenset(
    ["failed", "cannot", "could not", "couldn", "unable to", "invalid", "critical", "but got", "but found"]
)
_MACHINE = re.compile(
    r"\W{0,4}(?:(?<=\[)|\d\d[-./:]|[EF][/:\d]|CRIT|(?:\S+ ){0,5}\S+::|(?:\S+(?::| -) )*(?:Failed|Could|Can|Unable)"
    r"|.{0,120}(?:[Ee]xpect|must|should|require).{0,200}but (?:got|found))"
)
_RARE = ("fatal", "panic", "panicked", "userwarning", "runtimewarning", "stopiteration")
CUES = Cues([*_COMMON, *_RARE, *STATUS_CUES, *SIGNAL_CUES, *WORDING_CUES])

# "error" and "exception" count only when punctuated or spelt as a mark, or next to a quotation.
_MARK = re.compile(
    r"""ERROR|(?<=\w)|(?<=["”]\ )|(?<=CMake\ )|Exception\ (?:thrown|during)|exception\ of\ type
    |(?:.rror|.xception)(?:\ (?:message|msg|says|saying|like|that|is|was))*[\ ,-]{0,2}[]:["'“‘\t]|.rror\ [A-Z]+\d
    """,
    re.VERBOSE,
)


def candidate_lines(text: str) -> dict[int, set[str]]:
    """The cues on each line that has any, by its index in `split_lines`."""
    found = list(_cue_places(text))
    if not found:
        return {}
    lines = split_lines(text)
    ends = list(accumulate(map(len, lines)))
    candidates = defaultdict(set)
    is_machine: dict[int, bool] = {}
    for at, cue in found:
        number = bisect_right(ends, at)
        if cue in _COMMON and number not in is_machine:
            is_machine[number] = bool(_MACHINE.match(lines[number].lstrip()))
        if cue not in _COMMON or is_machine[number]:
            candidates[number].add(cue)
    return candidates


def split_lines(text: str) -> list[str]:
    """The lines of a text, with their line ends, and none longer than MAX_LINE."""
    lines = text.splitlines(keepends=True)
    if len(text) <= MAX_LINE:
        return lines
    return [line[at : at + MAX_LINE] for line in lines for at in range(0, len(line), MAX_LINE)]


def _cue_places(text: str) -> Iterator[tuple[int, str]]:
    flat = flatten(text)
    for cue in CUES.within(flat):
        yield from ((at, cue) for at in places(cue, flat))
    if "what()" in text:
        yield from ((call.start(), "what") for call in re.finditer(r"what\(\):", text))
    for word in ("error", "exception"):
        if word.encode() in flat:
            yield from ((at, word) for at in places(word, flat) if _MARK.match(text, at))
