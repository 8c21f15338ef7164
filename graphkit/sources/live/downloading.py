"""Sets a download up: checks the address, the options, the forum and the folder."""

from __future__ import annotations

import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from graphkit.exceptions import BadOption, FetchFailed
from graphkit.sources.live import address
from graphkit.sources.live.client import Client
from graphkit.sources.live.folder import opened
from graphkit.sources.live.run import FetchReport, Run
from graphkit.sources.live.selection import Selection
from graphkit.sources.live.threads import find_topic
from graphkit.text.urls import same_forum


class PartialGraph(NamedTuple):
    """A graph whose dump holds some topics only in part."""

    path: Path
    base_url: str | None
    topic_ids: list[int]


def download(
    url: str,
    to: Path | None,
    wanted: Selection,
    partial: PartialGraph | None,
    *,
    refresh: bool,
    rate: float | None,
    timeout: float,
    progress: bool,
) -> FetchReport:
    """Save the topics that the address and `wanted` select, or those that a `partial` graph lacks."""
    given = address.parse(url)
    wanted = replace(
        wanted,
        category=wanted.category or given.wanted.category,
        subcategories=given.wanted.subcategories,
        tags=wanted.tags or given.wanted.tags,
        search=wanted.search or given.wanted.search,
        filter=given.wanted.filter,
    )
    _check(wanted, named=[given.topic, partial], rate=rate, timeout=timeout)
    path = to or address.default_folder(url)

    def tell(text: str) -> None:
        if progress:
            print(text, file=sys.stderr)

    with closing(Client(given.base_url, rate, timeout, tell)) as client:
        client.check()
        if partial:
            _check_same_forum(partial, client.base_url, given.base_url)
        with opened(path) as folder:
            folder.claim(client.base_url, given.base_url)
            run = Run(client, folder, progress)
            if client.base_url != given.base_url:
                run.report.warnings.append(f"The forum has moved to {client.base_url}; use that address.")
            if given.topic:
                run.get_one(find_topic(client, given.topic))
            elif partial:
                run.download({topic_id: {} for topic_id in partial.topic_ids}, refresh=refresh)
            else:
                run.get_selection(wanted, refresh=refresh)
            return run.finish()


def _check(wanted: Selection, named: list[object], rate: float | None, timeout: float) -> None:
    if sum(map(bool, [*named, wanted != Selection()])) > 1:
        raise BadOption("Choose topics in one way: by a topic's address, by --complete, or by filters.")
    if wanted.filter and wanted.search:
        raise BadOption("The address of a /filter page cannot be combined with --search.")
    if wanted.since and wanted.until and wanted.since > wanted.until:
        raise BadOption(f"--since {wanted.since} is later than --until {wanted.until}.")
    for name, number in {"--max-topics": wanted.max_topics, "--rate": rate, "--timeout": timeout}.items():
        if number is not None and not 0 < number < 1e9:
            raise BadOption(f"{name} must be above 0 and below a billion.")


def _check_same_forum(partial: PartialGraph, base_url: str, former_url: str) -> None:
    if partial.base_url and not any(same_forum(partial.base_url, url) for url in (base_url, former_url)):
        raise FetchFailed(f"{partial.path} is the graph of {partial.base_url}, not of {base_url}.")
