"""Everything of graphkit's that a program can name, as one line each.

To record a release, run this with that release installed:

    python tests/released/surface.py > tests/released/VERSION.txt
"""

import inspect
import json
import re
import tempfile
from pathlib import Path

import typer
from typer.testing import CliRunner

import graphkit
from graphkit.backends import neo4j
from graphkit.cli.app import app
from graphkit.sample import SAMPLE

QUESTION = "RuntimeError: CUDA error: device-side assert triggered"
CALLS = ["stats", "resolvers", "chains", "chains --topic 109", "solutions", "errors", "clusters", "gaps"]
CALLS += ["chains --patterns", "topics", "thread 109", "queue", "families", "fixes", "evaluate"]
WITHOUT_LIMIT = ("stats", "ask", "thread", "evaluate")


def commands(command, *words):
    """A command, the options and choices that its help names, and its subcommands."""
    name, usage = " ".join(["graphkit", *words]), CliRunner().invoke(app, [*words, "--help"]).stdout
    yield f"command {name}"
    for spellings, choices in re.findall(
        r"(?m)^  (-[-\w, /]*?\w)(?: [\[<]([a-z|]+)[\]>]| [A-Z<]|  |$)", usage
    ):
        for option in re.findall(r"-[-\w]+", spellings):
            yield f"option {name} {option}"
            yield from (f"choice {name} {option} {choice}" for choice in choices.split("|") if "|" in choices)
    for word in command.list_commands(None) if hasattr(command, "list_commands") else ():
        yield from commands(command.get_command(None, word), *words, word)


def fields(value, place):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from fields(inner, f"{place}.{key}")
    elif isinstance(value, list):
        for inner in value:
            yield from fields(inner, f"{place}[]")
    elif value is not None:
        yield f"json {place} {'number' if type(value) in (int, float) else type(value).__name__}"


def json_fields(graph):
    for call in [*map(str.split, CALLS), ["ask", QUESTION]]:
        every_row = [] if call[0] in WITHOUT_LIMIT else ["--limit", "0"]
        result = CliRunner().invoke(app, [*call, *every_row, "--graph", str(graph.path), "--format", "json"])
        yield from fields(json.loads(result.stdout), " ".join(call).removesuffix(f" {QUESTION}"))


def python_names(graph):
    owners = {"graphkit": graphkit, "neo4j": neo4j, "Graph": graph, "Answer": graph.ask(QUESTION)}
    for owner, thing in owners.items():
        for name in getattr(thing, "__all__", None) or (name for name in dir(thing) if name[0] != "_"):
            yield f"python {owner}.{name}"
            if inspect.isroutine(function := getattr(thing, name)):
                for place, parameter in enumerate(inspect.signature(function).parameters.values()):
                    if parameter.kind is parameter.POSITIONAL_OR_KEYWORD:
                        yield f"python {owner}.{name} argument {place} {parameter.name}"
                    if parameter.kind in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
                        yield f"python {owner}.{name} keyword {parameter.name}"


def graph_names(graph):
    network = graph.to_networkx(text=False)
    labels = dict(network.nodes(data="kind"))
    yield from {f"graph ({labels[one]})-[:{kind}]->({labels[other]})" for one, other, kind in network.edges}
    for name in {*labels.values(), *(kind for *_, kind in network.edges)}:
        yield from (f"graph {name}.{column} {kind}" for column, kind in graph.table(name).dtypes.items())
    for name, query in neo4j.queries().items():
        yield from (f"query {name}", *(f"query {name} ${parameter}" for parameter in query.defaults))


def surface(graph):
    return {
        *commands(typer.main.get_command(app)),
        *json_fields(graph),
        *python_names(graph),
        *graph_names(graph),
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        print(*sorted(surface(graphkit.build(SAMPLE, Path(folder, "forum.graph")))), sep="\n")
