"""Writes the reference pages from the code: `make docs`. A test fails when they are out of date."""

from __future__ import annotations

import inspect
import re
from collections.abc import Iterator
from enum import EnumType
from pathlib import Path
from typing import Literal, get_args, get_origin

import typer

import graphkit
from graphkit.cli.commands import COMMANDS, find_command
from graphkit.cli.declared import offered
from graphkit.model import schema
from graphkit.reports import REPORTS, find_report
from graphkit.reports.filters import FILTERS, Filters

DOCS = Path(__file__).parent
MARK = "<!-- Everything below is written by docs/generate.py. -->"
_OPTION_HEADER = ("| Option | Meaning | Default |", "|---|---|---|")


def schema_page() -> Iterator[str]:
    for heading, models in (("Labels", schema.LABELS), ("Relationships", schema.RELATIONSHIPS)):
        yield f"## {heading}"
        for model in models.values():
            yield f"### {model.name}"
            is_edge = isinstance(model, schema.Relationship)
            yield (
                f"`({model.source.name})-[:{model.name}]->({model.target.name})` " if is_edge else ""
            ) + model.doc
            if model.properties:
                rows = (f"| `{name}` | {kind} | {doc} |" for name, kind, doc in model.properties)
                yield "\n".join(["| Property | Type | Meaning |", "|---|---|---|", *rows])


def commands_page() -> Iterator[str]:
    filters = list(map(_option_row, offered(FILTERS.values())))
    yield "## Filters"
    yield inspect.getdoc(Filters)
    yield "\n".join([*_OPTION_HEADER, *filters])
    functions = [
        (name, each.callback) for name in COMMANDS for each in find_command(name).registered_commands
    ]
    for command, function in functions:
        yield f"## graphkit {command}" + f" {function.__name__}" * (function.__name__ != command)
        yield re.sub(r"(?m)^Example: (.*)", r"```sh\n\1\n```", inspect.getdoc(function))
        parameters = inspect.signature(function, eval_str=True).parameters.values()
        rows = [
            _option_row(parameter) for parameter in parameters if not get_args(parameter.annotation)[1].hidden
        ]
        yield "\n".join([*_OPTION_HEADER, *(row for row in rows if row not in filters)])
        if set(rows) & set(filters):
            yield "It also takes the [filters](#filters)."
        if command in REPORTS:
            fields = (f"| `{name}` | {doc} |" for name, doc in find_report(command).fields.items())
            yield "\n".join(["| Field | Meaning |", "|---|---|", *fields])


def _option_row(parameter: inspect.Parameter) -> str:
    kind, option = get_args(parameter.annotation)
    flag = option.default if isinstance(option.default, str) else "--" + parameter.name.replace("_", "-")
    choices = kind if isinstance(kind, EnumType) else get_args(kind) if get_origin(kind) is Literal else ()
    usage = [flag] * isinstance(option, typer.models.OptionInfo) + [option.metavar or "|".join(choices)]
    given = "" if parameter.default in (None, False, parameter.empty) else f"`{parameter.default}`"
    default = option.show_default if isinstance(option.show_default, str) else given
    cells = (f"`{' '.join(usage).strip()}`", option.help, default)
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"


def python_page() -> Iterator[str]:
    members = {f"graphkit.{name}": getattr(graphkit, name) for name in ("build", "update", "load", "fetch")}
    members |= {
        f"Graph.{name}": getattr(graphkit.Graph, name) for name in vars(graphkit.Graph) if name[0] != "_"
    }
    for name, member in members.items():
        yield f"### {name}"
        if callable(member):
            parameters = [
                p.replace(annotation=p.empty) for p in inspect.signature(member).parameters.values()
            ]
            signature = inspect.Signature([p for p in parameters if p.name != "self"])
            yield f"`{name.partition('.')[2]}{signature} -> {member.__annotations__['return']}`"
        yield re.sub(r"(?m)^    (\w+):", r"- `\1`:", inspect.getdoc(member) or "")


def rendered(name: str) -> str:
    """A page's own introduction, and then what the code says."""
    parts = {"schema": schema_page, "commands": commands_page, "python": python_page}[name]()
    introduction = (DOCS / f"{name}.md").read_text(encoding="utf-8").partition(MARK)[0]
    return introduction + "\n\n".join([MARK, *parts]) + "\n"


if __name__ == "__main__":
    for page in ("schema", "commands", "python"):
        (DOCS / f"{page}.md").write_text(rendered(page), encoding="utf-8")
