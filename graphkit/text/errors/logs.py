"""What loggers, build tools and notebooks put in front of a message."""

import re
from functools import lru_cache
from typing import Literal

Level = Literal["", "unknown", "info", "error"]

_PREFIX = re.compile(
    r"""(?:(?:
        \[(?!(?:Errno|WinError|Error)\ -?\d|SSL:)(?:[^\[\]]|\[[^\[\]]{0,40}\]){0,160}+\]:?  # [rank0]: [ERROR]
      | \|?[A-Z]{4,7}\|[\d.]*\|?                                          # |ERROR|12.5|
      | [a-z][\w.-]*[-_]\d+\ \|(?=\ |$)                                    # Docker Compose
      | (?:[A-Z][a-z]{2}\ ){1,2}\d\d?\ (?=\d\d:)                           # a day, as syslog gives it
      | \d{1,4}[-./]\d\d?[-./]\d{2,4}T? | \d\d-\d\d(?=\ )                 # a date
      | \d\d?:\d\d:\d\d(?:[.,:]\d+)?(?:Z|\ ?[-+]\d\d:?\d\d|\ (?:UTC|[AP]M)\b)?:?  # a time,
        (?:\ \d+\ \d+(?=\ ))?                                             # a process and a thread
      | \((?:[^()]{0,200}(?:\(x86\)[^()]{0,200})?:\d+|\w+\ pid=\d+)\)     # (file.py:12) (Worker pid=3)
      | [IWEF]\d{4}\ [\d:.]+\ \d+ | (?:[IWEF]\ )?[\w./-]{1,120}:\d+\]     # glog
      | [VDIWEF]/[\w.-]+\ ?(?:\(\ ?\d+\))?: | [IWEF](?:\ [\w.]+\ ?)?:(?![/\\])   # logcat, DCMTK, apt
      | (?:DEBUG|INFO|WARN(?:ING)?|CRITICAL|SEVERE)\b(?::[\w.-]+:|:)?
      | (?:ERROR|FATAL)(?::[a-z][\w.-]*:(?!:)|(?=\ [-\[\d|]))
      | npm\ (?:ERR!|error) | \d{1,3}> | \#\d+\ (?:\d+\.\d+(?=\ ))?        # npm, MSBuild, BuildKit
      | \d{1,2}[.)](?=\ ) | [->|*\#!•–^]+ | //                            # lists, quotations, comments
    )\ *)++""",
    re.VERBOSE,
)
# After a time, a logger may add any fields. They end where words begin, or an exception's name.
_FIELDS = re.compile(
    r"""(?:(?:
        (?:\S+\ ){1,3}?[\w./-]+\[[\w.]+\]: | [\w.-]+\ (?:[a-z\d]+\.[a-z]+\ [\w.-]+|kernel):  # syslog
      | [^|"']{0,100}\|(?=\ ) | \d+(?:\#\d+)?:? | \*\d+ | -+ | : | \[(?!Errno|WinError|SSL)[^\[\]]{0,160}\]:?
      | \([\w -]{1,30}\) | (?:DEBUG|INFO|WARN(?:ING)?|CRITICAL|SEVERE) | (?:ERROR|FATAL)(?!\ (?:in|\d{4})\b)
      | [a-z]\w*(?:\.[\w$]+)+(?<!Error)(?<!Exception)(?=\ +[-:\[]) | [a-z]+(?:\.[a-z_]+){2,}:?
    )\ +)++""",
    re.VERBOSE,
)
_ERROR = re.compile(
    r"\b(?:ERROR|ERR|FATAL|CRITICAL|SEVERE|[Ee]rror|err|emerg|crit|fatal|[EF]\d{3,4}(?= )|[EF](?=[ /:]))\b"
)
_INFO = re.compile(
    r"\b(?:DEBUG|INFO|WARN|WARNING|[Ww]arning|debug|info|notice|warn|[IW]\d{3,4}(?= )|[DIW](?=[ /:]))\b"
)
_TIME = re.compile(r"\d:\d\d:\d\d")
_DRIVE = re.compile(r"[A-Z]:[\\/]")
_LOGGER = re.compile(r"\]|\d:\d\d")


@lru_cache(maxsize=256)
def split_prefix(line: str) -> tuple[Level, str]:
    """The level of a plain line's log prefix ("" if it has none) and the rest of the line.

    >>> split_prefix("[ERROR][Net] 01.02.2024 10:00:00 (link.cpp:12) - No route")
    ('error', 'No route')
    """
    prefix = _PREFIX.match(line)
    if not prefix:
        return "", line
    end = prefix.end()
    if _TIME.search(prefix[0]) and (fields := _FIELDS.match(line, end)):
        end = fields.end()
    rest, tags = line[end:], _DRIVE.sub("", line[:end])
    if _ERROR.search(tags):
        return "error", rest
    if _INFO.search(tags) or tags.endswith(("-- ", "– ")):  # CMake's progress lines
        return "info", rest
    return ("unknown" if _LOGGER.search(tags) else ""), rest
