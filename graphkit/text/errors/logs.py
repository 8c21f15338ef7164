"""What loggers, build tools and notebooks put in front of a message."""

import re
from typing import Literal

Level = Literal["", "unknown", "info", "error"]

_PREFIX = re.compile(
    r"""(?:(?:
        \[(?!(?:Errno|WinError|Error)\ -?\d|SSL:)(?:[^\[\]]|\[[^\[\]]{0,40}\]){0,160}+\]:?  # [rank0]: [ERROR]
      | \|?[A-Z]{4,7}\|[\d.]*\|?                                          # |ERROR|12.5|
      | \d{1,4}[-./]\d\d[-./]\d{2,4}T? | \d\d-\d\d(?=\ )                  # a date
      | \d\d?:\d\d:\d\d(?:[.,:]\d+)?Z?:?(?:\ \d+\ \d+(?=\ ))?             # a time, a process and a thread
      | \((?:[^()]{0,200}(?:\(x86\)[^()]{0,200})?:\d+|\w+\ pid=\d+)\)     # (file.py:12) (Worker pid=3)
      | [IWEF]\d{4}\ [\d:.]+\ \d+ | (?:[IWEF]\ )?[\w./-]{1,120}:\d+\]     # glog
      | [VDIWEF]/[\w.-]+\ ?(?:\(\ ?\d+\))?: | [IWEF](?:\ [\w.]+\ ?)?:(?![/\\])   # logcat, DCMTK, apt
      | (?:DEBUG|INFO|WARN(?:ING)?|CRITICAL|SEVERE)\b(?::[\w.-]+:|:)?
      | (?:ERROR|FATAL)(?::[a-z][\w.-]*:(?!:)|(?=\ [-\[\d|]))
      | npm\ ERR! | \d{1,3}>                                              # npm, MSBuild
      | \d{1,2}[.)](?=\ ) | [->|*\#!•–^]+ | //                            # lists, quotations, comments
    )\ *)++""",
    re.VERBOSE,
)
_ERROR = re.compile(r"\b(?:ERROR|ERR|FATAL|CRITICAL|SEVERE|[Ee]rror|[EF]\d{3,4}(?= )|[EF](?=[ /:]))\b")
_INFO = re.compile(r"\b(?:DEBUG|INFO|WARN|WARNING|[Ww]arning|[IW]\d{3,4}(?= )|[DIW](?=[ /:]))\b")
_LOGGER = re.compile(r"\]|\d:\d\d")


def split_prefix(line: str) -> tuple[Level, str]:
    """The level of a plain line's log prefix ("" if it has none) and the rest of the line.

    >>> split_prefix("[ERROR][Net] 01.02.2024 10:00:00 (link.cpp:12) - No route")
    ('error', 'No route')
    """
    prefix = _PREFIX.match(line)
    if not prefix:
        return "", line
    rest, tags = line[prefix.end() :], re.sub(r"[A-Z]:[\\/]", "", prefix[0])
    if _ERROR.search(tags):
        return "error", rest
    if _INFO.search(tags) or re.search(r"(?:--|–) $", tags):  # CMake's progress lines
        return "info", rest
    return ("unknown" if _LOGGER.search(tags) else ""), rest
