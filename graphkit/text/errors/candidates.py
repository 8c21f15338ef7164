"""The few lines of a text that may report an error. Only these are read closely."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from graphkit.text.errors.cues import Cues, flatten, places
from graphkit.text.errors.statuses import SIGNAL_CUES, STATUS_CUES
from graphkit.text.errors.stock import SYSTEM_PHRASES
from graphkit.text.errors.wordings import WORDING_CUES

#: A longer line is read in pieces, so that no regex ever sees more than this.
MAX_LINE = 2000
#: Of a text with more candidates, such as a whole log, the first and the last half of so many are read.
MAX_CANDIDATES = 2000

# People use these words all the time, so they count only on a line that begins as a program's would.
_COMMON = frozenset(
    [
        "failed",
        "cannot",
        "could not",
        "couldn",
        "unable to",
        "invalid",
        "critical",
        "but got",
        "but found",
        "but instead",
    ]
)
_MACHINE = re.compile(
    r"\W{0,4}(?:(?<=\[)|(?<=#)\d+ |\d\d[-./:]|[EF][/:\d]|CRIT|(?:\S+ ){0,5}\S+::"
    r"|(?:\S+(?::| -) )*(?:Failed|Could|Can|Unable)|.{0,320} but (?:got|found|instead))"
)
_RARE = (
    "fatal",
    "what():",
    "errno",
    "panic",
    "panicked",
    "userwarning",
    "runtimewarning",
    "stopiteration",
    "terminate called",
)
_FOREIGN = (
    "ora",
    "sqlstate",
    "curl",
    "emerg",
    "rb",
    "errormessage",
    "faultstring",
    "level error",
    "level fatal",
)
CUES = Cues([*_COMMON, *_RARE, *_FOREIGN, *SYSTEM_PHRASES, *STATUS_CUES, *SIGNAL_CUES, *WORDING_CUES])

# These count only when punctuated or spelt as a mark, or next to a quotation.
_MARKS = ("error", "exception")
_MARK = re.compile(
    r"""ERROR | (?<=\w) | (?<=["”]\ ) | (?<=CMake\ ) | Error\ (?:\w+ing|response)\b | .rror\s+[A-Z]+\d
    | (?<=[<=]) | (?:.rror|.xception)s?(?:\.|::)[A-Z] | Error\ in\ \S+(?:\(|\ :)
    | Exception\ (?:thrown|during) | exception\ of\ type
    | (?:.rror|.xception)(?:\ (?:message|msg|says|saying|like|that|is|was))*[\ ,\\-]{0,3}[]:["'“‘]
    """,
    re.VERBOSE,
)
_ERROR_LEVEL = re.compile(r"\n\[?[EF](?:\d{3,4} |/\w|: | \S+:)")  # as glog and logcat write it


def candidate_lines(text: str) -> dict[int, set[str]]:
    """The cues on each line that has any, by its index in `split_lines`, in order."""
    found = _cue_places(text)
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
    numbers, half = sorted(candidates), MAX_CANDIDATES // 2
    return {number: candidates[number] for number in numbers[:half] + numbers[-half:]}


@lru_cache(maxsize=1)  # Each step that reads a text asks for its lines.
def split_lines(text: str) -> Sequence[str]:
    """The lines of a text, with their line ends, and none longer than MAX_LINE."""
    lines = text.splitlines(keepends=True)
    if len(text) <= MAX_LINE or max(map(len, lines)) <= MAX_LINE:
        return lines
    return [line[at : at + MAX_LINE] for line in lines for at in range(0, len(line), MAX_LINE)]


def _cue_places(text: str) -> list[tuple[int, str]]:
    flat = flatten(text)
    found = CUES.places(flat)
    if "E" in text or "F" in text:
        found += [(level.start(), "error") for level in _ERROR_LEVEL.finditer("\n" + text)]
    if b"error" in flat or b"exception" in flat:
        found += [(at, word) for word in _MARKS for at in places(word, flat) if _MARK.match(text, at)]
    return found
