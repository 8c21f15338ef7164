"""The command tree, and the one place where faults become messages."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

import graphkit
from graphkit.cli import ask, building, evaluate, export, fetch, neo4j, push, query, review, streams
from graphkit.cli.output import note, say
from graphkit.cli.reports import report_command
from graphkit.exceptions import BadOption, GraphkitError
from graphkit.local_paths import local_path
from graphkit.reports import REPORTS

# The help lists the commands in these groups. A report that is not named here is for a study.
_TASKS = {
    "Build and update": ("demo", "run", "build", "update", "fetch"),
    "Answer a question": ("ask", "fixes", "thread"),
    "Weekly triage": ("queue", "gaps"),
    "Study": (),
    "Show and export": ("export", "neo4j", "query"),
}


class _Commands(TyperGroup):
    def main(self, *arguments: Any, **options: Any) -> Any:
        streams.prepare()
        return super().main(*arguments, **options)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width, placed = max(map(len, self.commands)), {name for names in _TASKS.values() for name in names}
        for task, names in _TASKS.items():
            listed = names or [name for name in self.commands if name not in placed]
            with formatter.section(task):
                formatter.write_dl(
                    [(name.ljust(width), self.commands[name].get_short_help_str(200)) for name in listed]
                )

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        """Until one is chosen, a report is only a name and a summary: its module would import pandas."""
        if args and args[0] in REPORTS:
            alone = typer.Typer(add_completion=False, rich_markup_mode=None)
            alone.command()(_with_local_paths(report_command(args[0])))
            return args[0], typer.main.get_command(alone), args[1:]
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        try:
            try:
                return super().invoke(ctx)
            finally:
                streams.flush_or_drop()
        except BrokenPipeError:
            raise  # Typer ends quietly, as after `| head`.
        except GraphkitError as error:
            note(f"Error: {error}")
            raise typer.Exit(2 if isinstance(error, BadOption) else 1) from None
        except OSError as error:
            note(f"Error: {error.filename}: {error.strerror}" if error.filename else f"Error: {error}")
            raise typer.Exit(1) from None


def _with_local_paths(command: Callable[..., None]) -> Callable[..., None]:
    """Expand `~` in every option that is a Path. A shell leaves that of `--graph=~/x` as it is."""

    @wraps(command)
    def expanding(**options: Any) -> None:
        command(
            **{key: local_path(value) if isinstance(value, Path) else value for key, value in options.items()}
        )

    return expanding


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
for _output in (ask.ask, review.review, evaluate.evaluate, export.export, query.query):
    app.command()(_output)
neo4j.app.command()(push.push)
app.add_typer(neo4j.app, name="neo4j")
for _info in (*app.registered_commands, *neo4j.app.registered_commands):
    _info.callback = _info.callback and _with_local_paths(_info.callback)
