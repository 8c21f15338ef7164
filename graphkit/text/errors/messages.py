"""Where an error's message begins and ends in the lines that were pasted."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from graphkit.text.errors.line_kinds import (
    CHAT,
    COMPLAINT,
    FAILED,
    FAILURE,
    is_source,
    plain,
    without_denials,
)
from graphkit.text.errors.logs import Level, split_prefix
from graphkit.text.errors.stock import SYSTEM
from graphkit.text.errors.structured import field_message

LINES_AHEAD = 6


class Message(NamedTuple):
    """What a program said. `kind` is an exception's name, a compiler's code, "error" or nothing."""

    kind: str
    text: str
    more_lines: int  # How many of the following lines it runs over.


EXCEPTION = (
    r"(?:[A-Z][A-Za-z\d]{0,50}(?:Error|Exception)|(?:User|Runtime)Warning|Runtimeerror|StopIteration"
    r"|Exception|gaierror)"
)
_NAMED = re.compile(
    rf"(?:(?<![A-Za-z\d])|(?<=\\n))({EXCEPTION})(?: \[\w+\]| \(see above for traceback\))? ?:(?!:) ?"
)
_NAME_ENDING = re.compile(r"(?:rror|ion|ing)(?::| [:\[(])")  # far cheaper to look for than a whole name
_NAME_ALONE = re.compile(rf'(?:Exception in thread ".*" |Caused by: |Uncaught )?(?:[\w$]+\.)*({EXCEPTION})')
#: Kinds that say nothing without a message.
GENERIC = re.compile(
    r"(?:Runtime|Value|Type|Assertion|Attribute|Index|Name|Import|OS|IO|User|\w+ )?[A-Za-z][a-z]+"
)
_CODED = re.compile(r"(?:[Ee]rror|ERROR)(?:[ \[]| \| )([A-Z]{1,4}\d{4,5})\b\]? ?[:|]? ?")
_VENDOR_CODED = re.compile(r"\b((?:ORA|TNS|PLS|DPI)-\d{4,5}): ")
_ERRNO = re.compile(r"\[(?:Errno|WinError) -?\d+\] \w")
# These two are tried on most lines. Beginning each branch with a plain letter makes the search fast.
_HEADER = re.compile(
    r"CMake Error(?: (?:at|in) .*?:(?:\d+ \(\w+\):| |$)|:) ?|ERROR: In .{1,250}?, line \d+ ?"
    r"|what\(\): ?|xception of type [\w:]+: |xception during processing ?!!! |xception thrown in [\w ]+: ?"
    r"|Error response from daemon: |panic(?:(?<=^panic): |ked at \S+ ?)"
    r"|Error in (?:[\w.:$]+|'[^']+')(?:\(.{0,200}?)? :(?: |$)"  # R
    r"|ERROR \d{4}(?: \(\w{5}\))?(?: at line \d+)?: |SQLSTATE\[\w{5}\]:? |curl: \(\d+\) "
)
# Ruby names the class after its message, or puts the message in brackets.
_CLASS_LAST = re.compile(r":in '[^']*': (.+) \((?:\w+::)*(\w+)\)$")
_CLASS_FIRST_START = re.compile(r"[\w:]++ \(")
_CLASS_FIRST = re.compile(rf"(?:(?:\w+::)*({EXCEPTION})|(?:[A-Z]\w+::)+([A-Z]\w+)) \((.+ .+)\):?")
# Elixir puts the class in brackets.
_BRACKETED = re.compile(rf"\(({EXCEPTION})\) (?=\w)")
# An exception as Python represents it, given as a cause.
_REPRESENTED = re.compile(
    rf"""(?:^|Caused by |raised unexpected: )({EXCEPTION})\((?:\w+\()*u?['"](?:<[^<>]*>: )?"""
)
# An exception whose name does not say so, in a module whose name does.
_QUALIFIED = re.compile(r"(?:\w+(?:\.|::))*(?:[Ee]rrors?|exceptions?|exc|Errno)(?:\.|::)[A-Z]\w+: ")
_LABEL = re.compile(
    r"[EeFf](?<![\w.-].)(?:rror|RROR|atal|ATAL|xception)(?: (?:message|msg))?(?: is| was)? ?:(?!:) ?"
)
_INNER = re.compile(rf"{_NAMED.pattern}|\b(?:ERROR|with exception|what\(\)): ")

# How a person introduces a message, and what tells that from a program's own label.
_QUOTED = re.compile(r"""(?:error|Error|message)(?: says| saying| like| that)?[ :,-]{1,3}(?=["'] ?\w)""")
_QUOTED_FIRST = re.compile(r'"([^"]{12,200})" error\b')
_TOOL = re.compile(r"(?:.*[:|)\]] ?)?(?:[\w.+-]+ ){0,3}")  # a file and line, and a program's name
_PERSON = re.compile(
    r"\b(?:an?|the|this|these|that|same|following|another|new|first|second|no|one|get|got|with|standard) "
    r"(?:\w+ ){0,2}$",
    re.IGNORECASE,
)

# How a program's line begins when it has no label.
_OPENER = re.compile(
    r"""terminate\ called\ after\ throwing\ an\ instance\ of\ '(?!std::)
    |["']?(?:[\w:.()]+(?::|\ -)\ )*
    (?:Failed\ to|Could\ (?:not|NOT)|Couldn't|Cannot|Can't|Unable\ to|Error\ \w+ing)(?=\ ).*
    (?:\w:\ \S|[ (]["']\S|\S[/\\]\S+[/\\])   # and a detail that a person would not write
    |[^.?]{0,120}(?:[Ee]xpect|must|should|require).*\bbut\ (?:instead\ )?(?:got|found)\b.*[\d'\[]
    """,
    re.VERBOSE,
)
_SHELL = re.compile(r"[-./a-z][^\s:]*: ")  # a program gives its own name first
_METHOD = re.compile(r'"?(?:[\w*&:<>,]+ ){0,5}\w+::~?\w+(?:\([^()]*\))?(?: const)?(?: failed)? ?[:-] ')
_FAILS_AT_ONCE = re.compile(rf"(?![\[(]).{{0,60}}?\b(?:{FAILED})\b", re.IGNORECASE)

# Whether the next line belongs to the message.
_NEW_TOPIC = re.compile(r"Traceback|Call Stack|CMake (?:Error|Warn)|Configuring|Generating|See also|warning")
_OBJECT = re.compile(r"\w+ ?\((?:0x)?[\dA-Fa-f]{6,16}\): ")
_LISTED_CAUSE = re.compile(r"\s*\(0\) [A-Z][\w ]+: ")  # as TensorFlow lists its "root errors"
_AT_SOURCE = re.compile(r"\.\w+:\d+:$")
_MID_SENTENCE = re.compile(r"[a-z]+(?:[,.]?|[,.:]? [^=;{]*)")
_CONSOLE_WIDTHS = (80, 120)  # At these widths a console breaks a line in the middle of a word.
_OPEN_END = re.compile(
    r"(?:,|\b(?:an?|the|to|of|for|in|on|at|by|with|from|and|or|but|is|are|be|been|has|have|not|no|got|than"
    r"|that|must|named|attribute))$"
)


def read_message(line: str, level: Level, following: Sequence[str]) -> Message | None:
    """The message in a plain line without its log prefix, completed from the lines that follow it.

    >>> read_message('It stops with "OSError: disk is full" at night', "", [])
    Message(kind='OSError', text='disk is full', more_lines=0)
    """
    if text := field_message(line):
        return Message(*_innermost("error", text), 0)
    if message := _from_ruby(line) or _represented(line):
        return message
    if marked := _marked(line):
        kind, start, end = marked
        if line.endswith("\\n", 0, start):  # a log with its line ends escaped
            return Message(*_innermost(kind, line[end:].partition("\\n")[0]), 0)
        if text := _unquoted(line[:start], line[end:]):
            return Message(*_innermost(kind, text), 0)
        text, used = _continued(line[end:], len(line), following, kind)
        return Message(*_innermost(kind, text), used)
    if name := _NAME_ALONE.fullmatch(line):
        return Message(name[1], "", 0)
    if text := _cited(line) or _unmarked(line, level):
        return Message(*_innermost("", text), 0)
    if line.endswith(":") and following and _LABEL.search(line[-20:]):
        level, text = split_prefix(plain(following[0]).strip('"'))
        if level != "info" and _FAILS_AT_ONCE.match(text) and not is_source(text):
            return Message(*_innermost("", text), 1)
    return None


def _from_ruby(line: str) -> Message | None:
    if not line.endswith((")", "):")):
        return None
    if ":in '" in line and (found := _CLASS_LAST.search(line)):
        text, name = found.groups()
    elif _CLASS_FIRST_START.match(line) and (found := _CLASS_FIRST.fullmatch(line)):
        text, name = found[3], found[1] or found[2]
    else:
        return None
    return Message(name if re.fullmatch(EXCEPTION, name) else "error", text, 0)


def _represented(line: str) -> Message | None:
    if "Error(" not in line or not (found := _REPRESENTED.search(line)):
        return None
    text = re.split(r"""['"],? ?(?:\)|$)|['"], ['"]""", line[found.end() :])[0]
    if number := _ERRNO.search(text):
        return Message("OSError", text[number.start() :], 0)
    return Message(*_innermost(found[1], text), 0) if " " in text else None


def _marked(line: str) -> tuple[str, int, int] | None:
    """The kind and the place of the mark with which a program announces an error."""
    if "-" in line and (mark := _VENDOR_CODED.search(line)):
        return "error", mark.start(), mark.start()
    mark = _NAMED.search(line) if _NAME_ENDING.search(line) else None
    if mark and not (mark[1] == "Exception" and mark.start() > len("System.")):
        return mark[1], *mark.span()
    if mark := _BRACKETED.match(line):
        return mark[1], *mark.span()
    if mark := _CODED.search(line):
        return f"error {mark[1]}", *mark.span()
    if mark := _ERRNO.search(line):
        return "OSError", mark.start(), mark.start()
    if mark := _HEADER.search(line) or _QUALIFIED.match(line):
        return "CMake Error" if mark[0].startswith("CMake") else "error", *mark.span()
    for mark in _LABEL.finditer(line):
        before = line[max(0, mark.start() - 300) : mark.start()]
        is_from_tool = _TOOL.fullmatch(before) and not _PERSON.search(before[-50:])
        if is_from_tool or before.endswith(('"', "'")) or mark[0].startswith("ERROR"):
            return _kind(before, mark[0]), *mark.span()
    return None


def _kind(before: str, label: str) -> str:
    """The kind is "libGL error" where a label follows such a library's name, and else "error"."""
    library = re.search(r"(?:^|[ \]])(\w*[A-Z]\w*[A-Z]\w*) $", before[-30:])
    return f"{library[1]} error" if library and "rror" in label and library[1] != "FATAL" else "error"


def _unquoted(before: str, after: str) -> str:
    """The message up to its closing quote, if a person put it in quotes."""
    if before.count('"') % 2:
        closing = re.match(r'(?:[^"]|(?<=[ (])"[^" ]+")*+', after)
    elif re.search(r"(?:^| )'[\w. ]{0,30}$", before[-32:]):
        closing = re.match(r"(?:[^']|(?<=\w)'(?=\w)|(?<=[ (])'[^' ]+')*+", after)
    else:
        return ""
    return closing[0].strip() if closing else ""


def _continued(text: str, width: int, following: Sequence[str], kind: str) -> tuple[str, int]:
    """A message joined with the lines over which it runs, or on which it begins; and how many."""
    used = 0
    for number, raw in enumerate(following, 1):
        if not raw.strip() and (not text or kind == "CMake Error"):  # CMake sets paths apart with empty lines
            continue
        if cause := _LISTED_CAUSE.match(raw):
            return plain(raw[cause.end() :]), number
        if text.endswith((".", "!", "?")):
            break
        line = split_prefix(plain(raw))[1]
        if not _runs_on(text, width, line, kind) or _is_other(line):
            break
        mid_word = width in _CONSOLE_WIDTHS and raw[:1].islower() and not _OPEN_END.search(text[-12:])
        text, width, used = (text + line if mid_word else f"{text} {line}".strip()), len(line), number
    return text, used


def _is_other(line: str) -> bool:
    return bool(CHAT.search(line) or _NEW_TOPIC.match(line)) or is_source(line)


def _runs_on(text: str, width: int, line: str, kind: str) -> bool:
    """Whether a line goes on with a message whose last line was so wide."""
    if not text:
        return kind != "error" or bool(COMPLAINT.search(line) or _OBJECT.match(line))
    if _AT_SOURCE.search(text[-12:]):
        return True
    if not line or _LABEL.search(line) or _NAMED.search(line):
        return False
    if kind == "CMake Error" or _OPEN_END.search(text[-12:]):
        return True
    return 55 <= width <= 120 and text[-1].isalnum() and bool(_MID_SENTENCE.fullmatch(line))


def _innermost(kind: str, text: str) -> tuple[str, str]:
    """The cause, where one error wraps another in the same message."""
    while ": " in text and (inner := _INNER.search(text)) and inner.end() < len(text):
        kind, text = inner[1] or "error", text[inner.end() :]
    return kind, text


def _cited(line: str) -> str:
    """A message that a person introduces: `the error "..."` or `this error: ...`."""
    if mark := _QUOTED.search(line):
        text = _unquoted(line[mark.end()], line[mark.end() + 1 :])
    elif mark := _QUOTED_FIRST.search(line):
        text = mark[1]
    elif mark := _LABEL.search(line):
        text = line[mark.end() :].strip('"')
        if not _FAILS_AT_ONCE.match(text):
            return ""
    else:
        return ""
    is_message = text.count(" ") >= 2 and COMPLAINT.search(text)
    return text if is_message and text in without_denials(line) else ""


def _unmarked(line: str, level: Level) -> str:
    """A line with no mark of its own that is an error by its log level, or by its shape and words."""
    if level == "info":
        return ""
    found = _SHELL.match(line) and SYSTEM.search(line.partition(": ")[2])
    if level == "error":
        found = found or COMPLAINT.search(line)
    elif level == "unknown":
        found = found or (line.count(" ") >= 3 and FAILURE.search(line)) or None
    else:
        found = found or _OPENER.match(line) or (_METHOD.match(line) and FAILURE.search(line))
    return line if found and "warning" not in line.lower() and not CHAT.search(line) else ""
