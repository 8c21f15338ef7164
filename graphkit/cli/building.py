"""The commands that make a graph."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import graphkit
from graphkit.cli import columns
from graphkit.cli.options import DEFAULT_GRAPH, DEFAULT_OUT, Format, GraphOption, OpenOption, OutOption
from graphkit.cli.output import note, print_rows, say, warn

if TYPE_CHECKING:
    from graphkit.graph import Graph

_SUMMARY_ROWS = 5

Inputs = Annotated[
    list[str], typer.Argument(metavar="INPUT", help="Files, folders or archives; - is standard input.")
]
BaseUrl = Annotated[
    str | None,
    typer.Option("--base-url", metavar="URL", help="The forum's address, if the data does not show it."),
]
Strict = Annotated[bool, typer.Option("--strict", help="Fail on damaged input instead of warning.")]
Config = Annotated[Path | None, typer.Option("--config", metavar="FILE", help="Error patterns of your own.")]
Workers = Annotated[
    int | None, typer.Option("--workers", min=1, metavar="N", help="Cores to use.", show_default="all")
]


def build(
    inputs: Inputs,
    graph: GraphOption = DEFAULT_GRAPH,
    base_url: BaseUrl = None,
    strict: Strict = False,
    config: Config = None,
    workers: Workers = None,
) -> None:
    """Read a Discourse dump, analyse it and store its graph.

    Example: graphkit build dump/ --base-url https://discuss.pytorch.org
    """
    built = graphkit.build(
        inputs, graph, base_url=base_url, strict=strict, config=config, workers=workers, progress=True
    )
    _report_build(built)


def run(
    inputs: Inputs,
    graph: GraphOption = DEFAULT_GRAPH,
    out: OutOption = DEFAULT_OUT,
    base_url: BaseUrl = None,
    strict: Strict = False,
    config: Config = None,
    workers: Workers = None,
    open_browser: OpenOption = False,
) -> None:
    """Build the graph, write the explorer page and print a summary.

    An INPUT that is a web address is fetched first.

    Example: graphkit run dump/ --open
    """
    from graphkit.cli.export import open_page

    build([_fetched(given) for given in inputs], graph, base_url, strict, config, workers)
    built = graphkit.load(graph)
    page = built.export(out, progress=True)
    _print_summary(built)
    say(f"\nExplorer: {page}")
    elsewhere = "" if graph == DEFAULT_GRAPH else f" (with --graph {graph})"
    say(f'Next{elsewhere}: graphkit gaps | graphkit ask "an error message" | graphkit --help')
    if open_browser:
        open_page(page)


def demo(
    graph: GraphOption = DEFAULT_GRAPH, out: OutOption = DEFAULT_OUT, open_browser: OpenOption = False
) -> None:
    """Do `run` on the bundled sample, a fictional GPU help forum."""
    from graphkit.sample import SAMPLE

    note("The sample is a fictional forum: its people, posts and addresses are invented.")
    run([str(SAMPLE)], graph, out, open_browser=open_browser)


def _fetched(given: str) -> str:
    if not given.startswith(("http://", "https://")):
        return given
    from graphkit.cli.fetch import report_fetch
    from graphkit.sources.live import default_folder, fetch

    folder = default_folder(given)
    report_fetch(fetch(given, folder, progress=True))
    return str(folder)


def _report_build(built: Graph) -> None:
    for warning in built.warnings:
        warn(warning)
    stats = built.stats()
    if skipped := built.tables.manifest.skipped:
        note(skipped)
    if incomplete := stats["incomplete_topics"]:
        note(f"Incomplete topics: {incomplete:,}. `graphkit fetch URL --complete` gets them.")
    if built.base_url is None:
        note("The data does not show the forum's address. Give --base-url to get links back to it.")
    counts = ", ".join(f"{stats[key]:,} {key}" for key in ("topics", "posts", "users", "errors", "clusters"))
    say(f"Built {built.path}: {counts}.")
    say("Solutions: {accepted_solutions:,} accepted, {inferred_solutions:,} inferred.".format(**stats))


def _print_summary(built: Graph) -> None:
    ranking, clusters = built.resolvers(), built.clusters()
    sections = (
        ("Key resolvers", ranking, columns.RESOLVERS[1:8]),
        ("Most reported errors", built.errors(), columns.ERRORS[1:6]),
        ("Clusters", clusters if len(clusters) else built.clusters(all=True), columns.CLUSTERS[:6]),
        ("Longest reply chains", built.chains(one_per_topic=True, limit=_SUMMARY_ROWS), columns.CHAINS[:4]),
    )
    for heading, rows, shown in sections:
        say(f"\n{heading}" + (": none" if rows.empty else ""))
        if len(rows):
            top = rows.head(_SUMMARY_ROWS)
            top.attrs = {}
            print_rows(top, Format.TABLE, columns=shown)
        if basis := rows.attrs.get("basis"):
            say(basis)
