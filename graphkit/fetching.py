"""`fetch`: the options of a download, as users give them."""

from __future__ import annotations

import os
from datetime import date
from pathlib import Path

from graphkit.arguments import checked
from graphkit.sources.live import FetchReport, PartialGraph, Selection, TagName, download
from graphkit.text.periods import days_of


@checked
def fetch(
    url: str,
    to: str | os.PathLike[str] | None = None,
    *,
    category: str | int | None = None,
    tag: str | None = None,
    search: str | None = None,
    since: date | str | None = None,
    until: date | str | None = None,
    max_topics: int | None = None,
    complete: str | os.PathLike[str] | None = None,
    refresh: bool = False,
    rate: float | None = None,
    timeout: float = 30,
    progress: bool = False,
) -> FetchReport:
    """Download a Discourse forum into the folder `to`, or bring an earlier download up to date.

    `url` is the forum, or one of its categories, tags, searches or topics. The filters combine; `since` and
    `until` are the first and last year, month or day in which a topic began; `max_topics` keeps the newest.
    `complete` names a graph folder, and selects the topics of which its dump lacks posts. `refresh` also
    downloads topics that look unchanged. `rate` is in requests a minute, and `timeout` in seconds.

    An API key is read from `DISCOURSE_API_KEY` and `DISCOURSE_API_USERNAME`. Raises `FetchFailed` if the
    forum cannot be read; single topics that cannot be had are listed in the report instead.
    """
    wanted = Selection(
        category=None if category is None else str(category),
        tags=(TagName(tag),) if tag else (),
        search=search,
        since=days_of(since)[0] if since else None,
        until=days_of(until)[1] if until else None,
        max_topics=max_topics,
    )
    partial = _partial_graph(Path(complete)) if complete else None
    folder = None if to is None else Path(to)
    return download(
        url, folder, wanted, partial, refresh=refresh, rate=rate, timeout=timeout, progress=progress
    )


def _partial_graph(graph: Path) -> PartialGraph:
    from graphkit.model import store

    tables = store.read(graph)
    topics = tables.arrow("Topic", ["id", "in_dump", "complete"]).to_pylist()
    lacking_posts = [t["id"] for t in topics if t["in_dump"] and t["complete"] is False]
    return PartialGraph(graph, tables.manifest.base_url, lacking_posts)
