"""The commands that make a graph."""

from __future__ import annotations

from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import graphkit
from graphkit.cli.next_steps import pastable, print_next_steps
from graphkit.cli.options import DEFAULT_GRAPH, DEFAULT_OUT, Format, GraphOption, OpenOption, OutOption
from graphkit.cli.output import note, print_rows, say, warn
from graphkit.exceptions import BadGraph
from graphkit.reports import find_report

if TYPE_CHECKING:
    from graphkit.graph import Graph

_SUMMARY_ROWS = 5
_OUTCOMES = (
    "Of {requests:,} requests for help: {outcome_solved:,} solved ({accepted_topics:,} accepted, "
    "{inferred_topics:,} confirmed), {outcome_answered:,} answered but unconfirmed, "
    "{outcome_waiting:,} waiting for the asker, {outcome_open:,} open, {outcome_unanswered:,} unanswered."
)

Inputs = Annotated[
    list[str], typer.Argument(metavar="INPUT", help="Files, folders or archives; - is standard input.")
]
BaseUrl = Annotated[
    str | None,
    typer.Option("--base-url", metavar="URL", help="The forum's address, if the data does not show it."),
]
Strict = Annotated[bool, typer.Option("--strict", help="Fail on damaged input instead of warning.")]
Config = Annotated[
    Path | None,
    typer.Option("--config", metavar="FILE", help="Error patterns and category names of your own."),
]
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
    _report_build("Built", built)


def update(
    inputs: Annotated[
        list[str] | None, typer.Argument(metavar="[INPUT...]", help="Newer data, or the forum's address.")
    ] = None,
    graph: GraphOption = DEFAULT_GRAPH,
    base_url: BaseUrl = None,
    strict: Strict = False,
    config: Config = None,
    workers: Workers = None,
) -> None:
    """Add newer data to a graph, and apply its corrections.

    The earlier dump is not needed, and --base-url and --config are remembered. A graph that an older graphkit
    built is migrated.

    Example: graphkit update this-week/
    """
    before = graphkit.load(graph).stats()
    paths = [_fetched(given) for given in inputs or ()]
    updated = graphkit.update(
        paths, graph, base_url=base_url, strict=strict, config=config, workers=workers, progress=True
    )
    _report_build("Updated", updated, before)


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

    An INPUT that is a web address is fetched first. If the graph is that forum's already, it is updated.

    Example: graphkit run dump/ --open
    """
    from graphkit.cli.export import open_page

    make = update if any(_holds_forum(graph, given, base_url) for given in inputs) else build
    make([_fetched(given) for given in inputs], graph, base_url, strict, config, workers)
    built = graphkit.load(graph)
    page = built.export(out, progress=True)
    _print_summary(built)
    say(f"\nExplorer: {page}")
    print_next_steps(built, graph)
    if open_browser:
        open_page(page)


def demo(
    graph: GraphOption = DEFAULT_GRAPH, out: OutOption = DEFAULT_OUT, open_browser: OpenOption = False
) -> None:
    """Do `run` on the bundled sample, a fictional GPU help forum.

    It replaces an earlier demo, but never a graph or page of your own.
    """
    from graphkit.sample import SAMPLE
    from graphkit.sample.earlier_demo import is_own_graph, is_own_page

    for path, is_own in ((graph, is_own_graph), (out / "index.html", is_own_page)):
        if is_own(path):
            free = next(name for n in count(1) if not Path(name := f"demo-{n}".removesuffix("-1")).exists())
            elsewhere = pastable("demo", "--out", Path(free), graph=Path(free, "forum.graph"))
            raise BadGraph(f"{path} holds more than the demo, so it was left alone. Try:\n  {elsewhere}")
    note("The sample is a fictional forum: its people, posts and addresses are invented.")
    run([str(SAMPLE)], graph, out, open_browser=open_browser)


def _is_address(given: str) -> bool:
    return given.startswith(("http://", "https://"))


def _holds_forum(graph: Path, given: str, base_url: str | None) -> bool:
    from graphkit.sources.live.address import parse
    from graphkit.text.urls import same_forum

    try:
        held = _is_address(given) and graphkit.load(graph).base_url
    except BadGraph:
        return False
    return isinstance(held, str) and same_forum(held, base_url or parse(given).base_url)


def _fetched(given: str) -> str:
    if not _is_address(given):
        return given
    from graphkit.cli.fetch import report_fetch

    report = graphkit.fetch(given, progress=True)
    report_fetch(report)
    return str(report.folder)


def _report_build(done: str, built: Graph, before: dict[str, Any] | None = None) -> None:
    for warning in built.warnings:
        warn(warning)
    stats = built.stats()
    for remark in filter(None, (built.tables.manifest.skipped, *built.caveats)):
        note(remark)
    if incomplete := stats["incomplete_topics"]:
        note(f"Incomplete topics: {incomplete:,}. `graphkit fetch URL --complete` gets them.")
    if built.base_url is None:
        note("The data does not show the forum's address. Give --base-url to get links back to it.")

    def counted(key: str) -> str:
        change = stats[key] - (before or stats)[key]
        return f"{stats[key]:,} {key}" + (f" ({change:+,})" if change else "")

    counts = map(counted, ("topics", "posts", "users", "errors", "families", "clusters"))
    say(f"{done} {built.path}: {', '.join(counts)}.")
    say(_OUTCOMES.format(**stats))
    if corrected := stats["corrected_topics"]:
        say(f"Corrected topics: {corrected:,}.")


def _print_summary(built: Graph) -> None:
    clusters = built.clusters()
    sections = (
        ("Problems that recur", "families", built.families(), slice(6)),
        ("Key resolvers", "resolvers", built.resolvers(), slice(1, 7)),
        ("Most reported errors", "errors", built.errors(), slice(1, 6)),
        ("Clusters", "clusters", clusters if len(clusters) else built.clusters(all=True), slice(6)),
        ("How threads reach a fix", "chains", built.chains(patterns=True), slice(None)),
    )
    for heading, name, rows, shown in sections:
        say(f"\n{heading}" + (": none" if rows.empty else ""))
        if len(rows):
            columns = [column for column in find_report(name).columns[shown] if column.field in rows]
            print_rows(rows.head(_SUMMARY_ROWS), Format.TABLE, columns=columns)
        if name == "resolvers":
            say(rows.attrs["basis"])
