"""Which commands there are. A command's module is imported only when that command is needed."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from importlib import import_module
from pathlib import Path
from typing import Any

import typer

from graphkit.local_paths import local_path
from graphkit.reports import REPORTS

# The module in `graphkit.cli` of each command, in the order of the reference.
COMMANDS = {
    **dict.fromkeys(("demo", "run", "build", "update"), "building"),
    "fetch": "fetch",
    **dict.fromkeys(REPORTS, "reports"),
    **{name: name for name in ("ask", "review", "evaluate", "export", "query", "neo4j")},
}


def find_command(name: str) -> typer.Typer:
    """A Typer app that holds only this command, or its subcommands if it has any."""
    module = import_module(f"graphkit.cli.{COMMANDS[name]}")
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    if name in REPORTS:
        functions = [module.report_command(name)]
    elif hasattr(module, "SUBCOMMANDS"):
        app.callback(help=module.HELP, no_args_is_help=True)(lambda: None)
        functions = module.SUBCOMMANDS
    else:
        functions = [getattr(module, name)]
    for function in functions:
        app.command()(_with_local_paths(function))
    return app


def _with_local_paths(command: Callable[..., None]) -> Callable[..., None]:
    """Expand `~` in every option that is a Path. A shell leaves that of `--graph=~/x` as it is."""

    @wraps(command)
    def expanding(**options: Any) -> None:
        command(
            **{key: local_path(value) if isinstance(value, Path) else value for key, value in options.items()}
        )

    return expanding
