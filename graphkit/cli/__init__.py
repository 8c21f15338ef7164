"""The `graphkit` command. Each command only parses its options, calls the library and prints."""

import gc
import os


def main() -> None:
    """Run the command line."""
    # Importing pandas makes a great many objects that live to the end. Looking for cycles among them, on the
    # way and again at exit, is a quarter of a short command's time.
    gc.set_threshold(200_000)
    # Arrow's own allocator is slower to start, and does not let NumPy use the memory that it has freed.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    from graphkit.cli.app import app

    try:
        app(prog_name="graphkit")
    finally:
        gc.freeze()
