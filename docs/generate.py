"""Writes the reference pages from the code: `make docs`. A test fails when they are out of date."""

from __future__ import annotations

import inspect
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer

import graphkit
from graphkit import schema
from graphkit.cli.app import app

DOCS = Path(__file__).parent
MARK = "<!-- Everything below is written by docs/generate.py. -->"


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


def commands_page(group: Any = None, prefix: str = "graphkit") -> Iterator[str]:
    group = group or typer.main.get_command(app)
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands_page(command, f"{prefix} {name}")
            continue
        yield f"## {prefix} {name}"
        yield re.sub(
            r"(?m)^Example: (.*)", r"```sh\n\1\n```", inspect.cleandoc(command.help).replace("\b\n", "")
        )
        rows = (_parameter_row(parameter) for parameter in command.params if not parameter.hidden)
        yield "\n".join(["| Option | Meaning | Default |", "|---|---|---|", *rows])


def _parameter_row(parameter: Any) -> str:
    choices = "|".join(map(str, getattr(parameter.type, "choices", ())))
    names = [name for name in parameter.opts if name.startswith("-")]
    usage = " ".join([*names, parameter.metavar or choices]).strip().replace("|", "\\|")
    meaning, _, stated = (parameter.help or "").partition(" [default: ")
    default = stated.rstrip("]") or ("" if parameter.default in (None, False) else f"`{parameter.default}`")
    return f"| `{usage}` | {meaning} | {default} |"


def python_page() -> Iterator[str]:
    members = {f"graphkit.{name}": getattr(graphkit, name) for name in ("build", "load", "fetch")}
    members |= {f"Graph.{name}": value for name, value in vars(graphkit.Graph).items() if name[0] != "_"}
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
