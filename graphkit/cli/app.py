"""The command tree, and the one place where faults become messages."""

from __future__ import annotations

import io
import sys
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

import graphkit
from graphkit.cli import ask, building, evaluate, export, fetch, neo4j, push, review
from graphkit.cli.output import note, say
from graphkit.cli.reports import report_command
from graphkit.exceptions import BadOption, GraphkitError
from graphkit.reports import REPORTS


class _Commands(TyperGroup):
    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        """Until one is chosen, a report is only a name and a summary: its module would import pandas."""
        if args and args[0] in REPORTS:
            alone = typer.Typer(add_completion=False, rich_markup_mode=None)
            alone.command()(report_command(args[0]))
            return args[0], typer.main.get_command(alone), args[1:]
        return super().resolve_command(ctx, args)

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


for _command in (building.demo, building.run, building.build, building.update, fetch.fetch):
    app.command()(_command)
for _name, _summary in REPORTS.items():
    app.command(_name, help=_summary)(lambda: None)
for _output in (ask.ask, review.review, evaluate.evaluate, export.export, neo4j.query):
    app.command()(_output)
neo4j.app.command()(push.push)
app.add_typer(neo4j.app, name="neo4j")
