"""`build` and `update`: read, merge the facts, work out the findings, store."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeAlias

import msgspec
import pandas as pd

from graphkit import sources
from graphkit.analysis.findings import analyse
from graphkit.arguments import checked
from graphkit.exceptions import BadInput
from graphkit.facts.copies import Copies, read_copies
from graphkit.facts.forum import resolve
from graphkit.facts.merge import merge
from graphkit.facts.now import stray_dates
from graphkit.facts.one_forum import check_one_forum
from graphkit.graph import Graph, load
from graphkit.model import store
from graphkit.model.config import Config, load_config
from graphkit.model.corrections import read_corrections
from graphkit.model.fact_tables import Facts
from graphkit.model.manifest import Manifest
from graphkit.model.memo import Memo
from graphkit.model.memory import release_memory
from graphkit.model.parquet import Draft
from graphkit.model.tables import Tables
from graphkit.progress import task
from graphkit.text import urls
from graphkit.text.safe import printable
from graphkit.workers import cores, same_processes, side_lanes

_WARNINGS_QUOTED = 10

Input: TypeAlias = Path | str | pd.DataFrame | Mapping[Any, Any]
Inputs: TypeAlias = Input | Iterable[Input]


@checked
def build(
    inputs: Inputs,
    graph: Path | str = "forum.graph",
    *,
    base_url: str | None = None,
    strict: bool = False,
    config: Path | str | None = None,
    workers: int | None = None,
    progress: bool = False,
) -> Graph:
    """Read Discourse data, analyse it and store its graph.

    Args:
        inputs: Files, folders or archives, with `"-"` for standard input; or DataFrames of posts, or dicts of
            topics or posts, with the fields that a file would have.
        graph: The folder to write. A graph there is replaced once the new one is whole; corrections stay.
        base_url: The forum's address, for links back to it. By default it is worked out from the data.
        strict: Fail on damaged input, instead of keeping what is whole and listing `Graph.warnings`.
        config: A TOML file with error patterns and category names of your own.
        workers: How many cores to use; all by default. The result does not depend on it.
        progress: Show progress bars, if standard error is a terminal.

    Raises:
        GraphkitError: The input holds nothing usable, or `graph` is some other folder.
    """
    folder, workers = Path(graph), workers or cores()
    options = _options(Manifest(), base_url, strict, config)
    store.check_replaceable(folder)
    memo, manifest = Memo(), Manifest(options=options)
    facts, tables = _made(folder, sources.gather(inputs), None, manifest, memo, workers, progress)
    with task("Storing", shown=progress), store.locked(folder):
        store.write(folder, tables, facts, memo, workers)
    return load(folder)


@checked
def update(
    inputs: Inputs = (),
    graph: Path | str = "forum.graph",
    *,
    base_url: str | None = None,
    strict: bool = False,
    config: Path | str | None = None,
    workers: int | None = None,
    progress: bool = False,
) -> Graph:
    """Merge newer data into a stored graph, apply its corrections, and work its findings out again.

    The result is that of a build from all inputs at once, but the earlier ones are not needed. A folder of an
    older format is migrated. The arguments are those of `build`; `base_url` and `config` are remembered.

    Raises:
        GraphkitError: There is no such graph, or the input is of another forum. The graph is then unchanged.
    """
    folder, workers = Path(graph), workers or cores()
    store.read(folder)  # Fail before a folder is made for the lock.
    with store.locked(folder):  # From reading to writing, or one of two updates would undo the other.
        stored = store.read(folder)
        manifest = Manifest(
            options=_options(stored.manifest, base_url, strict, config),
            stated_url=stored.manifest.stated_url if stored.manifest.facts else stored.manifest.base_url,
        )
        memo = store.read_memo(folder)
        facts, tables = _made(folder, sources.gather(inputs), stored, manifest, memo, workers, progress)
        with task("Storing", shown=progress):
            store.write(folder, tables, facts, memo, workers)
    return load(folder)


def _options(
    earlier: Manifest, base_url: str | None, strict: bool, config: Path | str | None
) -> dict[str, object]:
    settings: Config = earlier.config if config is None else load_config(Path(config))
    return {
        "strict": strict,
        "base_url": urls.base_url(base_url) if base_url else earlier.options.get("base_url"),
        "config": msgspec.to_builtins(settings, str_keys=True),
    }


def _made(
    folder: Path,
    inputs: Sequence[sources.Input],
    stored: Tables | None,
    manifest: Manifest,
    memo: Memo,
    workers: int,
    shown: bool,
) -> tuple[dict[str, Draft], Tables]:
    """The facts and the graph that are to be stored."""
    with same_processes(workers), side_lanes(workers) as start:
        facts, manifest = _merged(inputs, stored, manifest, workers, shown)
        drafts = start(facts.drafts)
        corrections = read_corrections(folder)
        digest, base_url = corrections.digest, manifest.options["base_url"] or manifest.stated_url
        forum = resolve(facts, base_url, corrections, manifest.config.categories)
        del facts
        release_memory()
        tables = analyse(forum, manifest, corrections, memo, workers, shown)
        _check_strictly(manifest, "Some corrections do not fit", corrections.warnings)
        warnings = [*manifest.warnings, *stray_dates(forum.topics, forum.now), *corrections.warnings]
        manifest = msgspec.structs.replace(
            tables.manifest, corrections=digest, left_out=forum.left_out, warnings=warnings
        )
        release_memory()
        return drafts(), replace(tables, manifest=manifest)


def _merged(
    inputs: Sequence[sources.Input], stored: Tables | None, manifest: Manifest, workers: int, shown: bool
) -> tuple[Facts, Manifest]:
    """The facts of these inputs and of a stored graph, and the manifest with what reading found."""
    seen = read_copies(inputs, workers, shown)
    _check_usable(seen, inputs, is_update=stored is not None)
    _check_strictly(manifest, "The input is damaged", seen.warnings)
    with task("Merging", shown=shown):
        if stored:
            seen = seen.after(Facts.read(store.fact_sources(stored)), printable(str(stored.path)))
        unplaced = seen.unplaced_marks()
        _check_strictly(manifest, "The input is incomplete", unplaced)
        check_one_forum(seen)
        facts = merge(seen.facts)
    stated = min(filter(None, (seen.summary.site, manifest.stated_url)), default=None)
    return facts, msgspec.structs.replace(
        manifest, stated_url=stated, warnings=[*seen.warnings, *unplaced], skipped=seen.summary.skipped
    )


def _check_usable(seen: Copies, inputs: Sequence[sources.Input], *, is_update: bool) -> None:
    """An update may bring anything, such as only a deletion, or nothing at all. A build needs posts."""
    has_any = any(map(len, seen.facts.tables.values()))
    is_withheld = any(state != "public" for state in seen.facts["visibility"]["state"].unique().to_pylist())
    if (has_any or not inputs) if is_update else (len(seen.posts) or is_withheld):
        return
    named = ", ".join(map(str, inputs)) if 0 < len(inputs) <= 3 else f"the {len(inputs)} inputs"
    lines = [
        f"No Discourse posts in {named}.",
        *_quoted(seen.warnings),
        seen.summary.skipped,
        sources.EXPECTED,
    ]
    raise BadInput("\n".join(filter(None, lines)))


def _check_strictly(manifest: Manifest, fault: str, warnings: list[str]) -> None:
    if manifest.options["strict"] and warnings:
        raise BadInput("\n".join([f"{fault}, and --strict is set:", *_quoted(warnings)]))


def _quoted(warnings: list[str]) -> list[str]:
    more = len(warnings) - _WARNINGS_QUOTED
    return warnings[:_WARNINGS_QUOTED] + [f"... and {more:,} more"] * (more > 0)
