"""The `graphkit` command. Each command only parses its options, calls the library and prints."""

import gc


def main() -> None:
    """Run the command line."""
    # Importing pandas makes a great many objects that live to the end. Looking for cycles among them, on the
    # way and again at exit, is a quarter of a short command's time.
    gc.set_threshold(200_000)
    from graphkit.cli.app import app

    try:
        app(prog_name="graphkit")
    finally:
        gc.freeze()
