"""What a path that a user gives means: always a file on this machine, with `~` for the home folder.

`arguments.checked` applies this to the library's arguments, and `cli.commands` to the commands' options. Open
the file yourself, and hand pandas or Arrow the open file: they would take `run:1` or `s3://x` for an address.
"""

from __future__ import annotations

import os
import sys
from pathlib import Path


def with_home(path: str) -> str:
    """`~` or `~name` at the start stands for a home folder. If there is no such user, it is a plain name.

    >>> with_home("~$labels.csv")
    '~$labels.csv'
    """
    return os.path.expanduser(path)  # noqa: PTH111 - Path.expanduser raises where there is no such user.


def local_path(path: str | os.PathLike[str]) -> Path:
    """The file or folder that a user means."""
    return Path(with_home(os.fspath(path)))


def nameable(text: str) -> str:
    """The text with `_` for each character that file names lack here, as under a Latin-1 locale."""
    encoding = sys.getfilesystemencoding()
    return "".join(each if each.encode(encoding, "ignore") else "_" for each in text)
