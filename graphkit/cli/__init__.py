"""The `graphkit` command. Each command only parses its options, calls the library and prints."""

import gc
import os
import sys


def main() -> None:
    """Run the command line."""
    # Importing pandas makes a great many objects that live to the end. Looking for cycles among them, on the
    # way and again at exit, is a quarter of a short command's time.
    gc.set_threshold(200_000)
    from graphkit.cli.app import app
    from graphkit.reports import REPORTS

    if sys.argv[1:] and sys.argv[1] in (*REPORTS, "ask"):
        # Arrow's own allocator clears large pages ahead of need, which pays only in a longer run.
        os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    try:
        app(prog_name="graphkit")
    finally:
        gc.freeze()
