"""The command tree, and the one place where faults become messages."""

from __future__ import annotations

import io
import sys
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

import graphkit
from graphkit.cli import ask, building, export, fetch, neo4j, reports
from graphkit.cli.output import note, say
from graphkit.exceptions import BadOption, GraphkitError


class _Commands(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
            sys.stdout.reconfigure(encoding="utf-8")  # Files and pipes get UTF-8 on every platform.
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # Typer ends quietly, as after `| head`.
        except GraphkitError as error:
            note(f"Error: {error}")
            raise typer.Exit(2 if isinstance(error, BadOption) else 1) from None
        except OSError as error:
            note(f"Error: {error.filename}: {error.strerror}" if error.filename else f"Error: {error}")
            raise typer.Exit(1) from None


app = typer.Typer(cls=_Commands, no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False)


def _print_version(wanted: bool) -> None:
    if wanted:
        say(f"graphkit {graphkit.__version__}")
        raise typer.Exit


@app.callback(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Who resolves problems on a Discourse forum, how threads reach a fix, and which errors belong together.

    Start with `graphkit demo`, then `graphkit run YOUR-DUMP`.
    """


for _command in (
    building.demo,
    building.run,
    building.build,
    fetch.fetch,
    reports.stats,
    reports.resolvers,
    reports.chains,
    reports.solutions,
    reports.errors,
    reports.clusters,
    reports.gaps,
    ask.ask,
    export.export,
    neo4j.query,
):
    app.command()(_command)
app.add_typer(neo4j.app, name="neo4j")
