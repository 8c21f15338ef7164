"""The `graphkit` command itself: its help, and the one place where errors become messages."""

from __future__ import annotations

from typing import Annotated, Any

import typer
from typer.core import TyperGroup

import graphkit
from graphkit.cli import streams
from graphkit.cli.commands import COMMANDS, find_command
from graphkit.cli.output import note, say
from graphkit.exceptions import BadOption, GraphkitError
from graphkit.reports import REPORTS

# The help lists the commands in these groups. Any that is not named here goes under "Study".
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
            summaries = {name: self.get_command(ctx, name).get_short_help_str(200) for name in listed}
            with formatter.section(task):
                formatter.write_dl([(name.ljust(width), summary) for name, summary in summaries.items()])

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        """For listing. A report stays a placeholder with its summary, since its module imports pandas."""
        if cmd_name in COMMANDS and cmd_name not in REPORTS:
            return typer.main.get_command(find_command(cmd_name))
        return super().get_command(ctx, cmd_name)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        """For running, and for a command's own help."""
        if args and args[0] in COMMANDS:
            return args[0], typer.main.get_command(find_command(args[0])), args[1:]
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


for _name in COMMANDS:  # Placeholders, which `_Commands` replaces.
    app.command(_name, help=REPORTS.get(_name))(lambda: None)
