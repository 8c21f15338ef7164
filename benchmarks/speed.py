"""Times `graphkit build` beside the plain stack in the same run, and then the commands that read the graph.

    python benchmarks/speed.py FORUM.jsonl [LARGER ...] [--baseline SCRIPT] [--exports]

A build is compared with the baseline, a larger build with the first, an update with its forum's build, and a
command with a bare import of pandas, which none can avoid. Memory is the peak resident size of all processes
together. A build must hold every topic of its file, and an update must give the same graph as the build.
"""

from __future__ import annotations

import argparse
import compileall
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

import graphkit

GRAPHKIT = ("-m", "graphkit")
QUESTION = "The program crashes when I load a large file: ValueError: could not convert string to float"
REPEATS = 5
NEW_TOPICS = 30


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def measure(*arguments: object) -> Cost:
    """Run Python with these arguments, sampling the memory of it and its children."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(
        [sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    waiter = threading.Thread(target=process.wait)
    waiter.start()
    while waiter.is_alive():
        with suppress(psutil.Error):
            peak = max(
                peak, sum(each.memory_info().rss for each in (process, *process.children(recursive=True)))
            )
        waiter.join(0.1)
    if process.returncode:
        raise SystemExit(f"Failed: python {' '.join(map(str, arguments))}")
    return Cost(time.perf_counter() - start, peak / 1e6)


def median(*arguments: object) -> Cost:
    return sorted(measure(*arguments) for _ in range(REPEATS))[REPEATS // 2]


def report(name: str, cost: Cost, reference: Cost) -> Cost:
    print(
        f"{name:34}{cost.seconds:8.2f} s{cost.megabytes:8,.0f} MB{cost.seconds / reference.seconds:8.2f} x",
        flush=True,
    )
    return cost


def check_whole(forum: Path, graph: Path) -> None:
    with forum.open("rb") as lines:
        given = sum(1 for _ in lines)
    if (built := graphkit.load(graph).stats()["topics"]) != given:
        raise SystemExit(f"{forum} has {given:,} topics, but its graph has {built:,}.")


def time_update(forum: Path, graph: Path, build: Cost) -> None:
    """Build all but the file's last topics, and time the update that brings those."""
    older, newer, updated = (graph.with_name(name) for name in ("older.jsonl", "newer.jsonl", "updated"))
    lines = forum.read_bytes().splitlines(keepends=True)
    older.write_bytes(b"".join(lines[:-NEW_TOPICS]))
    newer.write_bytes(b"".join(lines[-NEW_TOPICS:]))
    measure(*GRAPHKIT, "build", older, "--graph", updated)
    report(f"  update, {NEW_TOPICS} topics", measure(*GRAPHKIT, "update", newer, "--graph", updated), build)
    if len({graphkit.load(each).tables.manifest.fingerprint for each in (graph, updated)}) > 1:
        raise SystemExit("The update gave another graph than the build.")


def time_commands(graph: Path) -> None:
    floor = median("-c", "import pandas")
    report("  import pandas", floor, floor)
    report("  --help", median(*GRAPHKIT, "--help"), floor)
    longest = graphkit.load(graph).chains(limit=1)["topic_id"][0]
    for command in (
        ["resolvers"],
        ["errors"],
        ["clusters"],
        ["chains", "--topic", longest],
        ["families"],
        ["fixes"],
        ["topics"],
        ["trends", "--by", "month"],
        ["trends", "--group", "family"],
        ["families", "--since", "2020", "--match", "error"],
        ["queue"],
        ["gaps"],
        ["ask", QUESTION],
    ):
        report(" ".join(map(str, [" ", *command]))[:33], median(*GRAPHKIT, *command, "--graph", graph), floor)


def time_exports(graph: Path, build: Cost) -> None:
    for kind in ("html", "csv", "graphml", "gexf"):
        with tempfile.TemporaryDirectory() as out:
            report(
                f"  export {kind}",
                measure(*GRAPHKIT, "export", "--as", kind, "--graph", graph, "--out", out),
                build,
            )
    report(
        "  to_networkx()",
        measure("-c", f"import graphkit; graphkit.load({str(graph)!r}).to_networkx()"),
        build,
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("forums", type=Path, nargs="+")
    parser.add_argument("--baseline", type=Path, default=Path(__file__).with_name("plain_stack.py"))
    parser.add_argument("--exports", action="store_true", help="also time each export, against its build")
    given = parser.parse_args()

    compileall.compile_dir(
        Path(graphkit.__file__).parent, quiet=1
    )  # As pip does, unless it installs with -e.
    reference = measure(given.baseline, given.forums[0])
    report("baseline", reference, reference)
    for forum in given.forums:
        with tempfile.TemporaryDirectory() as folder:
            graph = Path(folder, "graph")
            build = report(
                f"build {forum.name}",
                measure(*GRAPHKIT, "build", forum, "--strict", "--graph", graph),
                reference,
            )
            check_whole(forum, graph)
            if forum == given.forums[0]:
                reference = build
                time_update(forum, graph, build)
            time_commands(graph)
            if given.exports:
                time_exports(graph, build)


if __name__ == "__main__":
    main()
