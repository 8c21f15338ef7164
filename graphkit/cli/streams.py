"""Makes the standard streams safe to use, whatever they are connected to."""

from __future__ import annotations

import codecs
import io
import os
import sys
from pathlib import Path

_SPELL_OUT = "graphkit-spell-out"
# For a terminal that lacks them: what graphkit draws with, and typographic marks. Each keeps its width.
_LOOKALIKES = dict(zip("●○✔│├└─·•…“”‘’–—→×\N{NO-BREAK SPACE}", "*o+||`--*~\"\"''-->x ", strict=True))


def prepare() -> None:
    """Files and pipes get UTF-8 on every platform. What a terminal cannot show is spelled out."""
    codecs.register_error(_SPELL_OUT, _spelled_out)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:  # It was closed, as by `>&-`.
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115
        elif mode == "w" and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors=_SPELL_OUT)


def keep_exact() -> None:
    """From here on use no lookalikes, so that data can be read back from any terminal."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def as_shown(text: str) -> str:
    """The text as standard output will show it, for measuring its width."""
    encoding, errors = sys.stdout.encoding or "utf-8", sys.stdout.errors or "replace"
    return text.encode(encoding, errors).decode(encoding)


def flush_or_drop() -> None:
    """Write what is buffered. If that fails, as on a full disk, raise now and not again at exit."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


def _spelled_out(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    lacking = error.object[error.start : error.end]
    return "".join(_LOOKALIKES.get(each) or ascii(each)[1:-1] for each in lacking), error.end
