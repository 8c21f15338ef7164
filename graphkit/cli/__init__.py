"""The `graphkit` command. Each command only parses its options, calls the library and prints."""


def main() -> None:
    """Run the command line."""
    from graphkit.cli.app import app

    app(prog_name="graphkit")
