"""A whole download: choose the topics, get those that are new or changed, and report."""

from __future__ import annotations

import sys
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from graphkit.exceptions import BadOption, FetchFailed, NotFound
from graphkit.progress import task
from graphkit.sources.live import address
from graphkit.sources.live.categories import Categories
from graphkit.sources.live.client import Client, Refused, Unavailable
from graphkit.sources.live.folder import Folder, opened
from graphkit.sources.live.listing import Listing, Selection, Stamp
from graphkit.sources.live.threads import whole_topic
from graphkit.text.urls import same_forum

_WHY_REFUSED = {403: "private", 404: "deleted or private", 410: "deleted"}


@dataclass
class FetchReport:
    """What one run of `fetch` did. Counts are of topics, unless they say otherwise."""

    base_url: str
    folder: Path
    new: int = 0
    updated: int = 0
    unchanged: int = 0
    posts: int = 0  # In the new and updated topics.
    requests: int = 0
    skipped: dict[int, str] = field(default_factory=dict)  # Deleted or private: topic id, and which.
    failed: dict[int, str] = field(default_factory=dict)  # The next run tries these again.
    warnings: list[str] = field(default_factory=list)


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
        category=wanted.category or given.category,
        tag=wanted.tag or given.tag,
        search=wanted.search or given.search,
    )
    _check(wanted, named=[given.topic, partial], rate=rate, timeout=timeout)
    named = partial.topic_ids if partial else [given.topic] if given.topic else None
    path = to or address.default_folder(url)

    def tell(text: str) -> None:
        if progress:
            print(text, file=sys.stderr)

    with closing(Client(given.base_url, rate, timeout, tell)) as client:
        client.check()
        theirs = partial and partial.base_url
        if (
            partial
            and theirs
            and not any(same_forum(theirs, ours) for ours in (given.base_url, client.base_url))
        ):
            raise FetchFailed(f"{partial.path} is the graph of {theirs}, not of {client.base_url}.")
        with opened(path) as folder:
            folder.claim(client.base_url, given.base_url)
            run = _Run(client, folder, progress)
            if client.base_url != given.base_url:
                run.report.warnings.append(f"The forum has moved to {client.base_url}; use that address.")
            stamps = run.select(wanted) if named is None else {topic_id: {} for topic_id in named}
            if refresh or given.topic:
                folder.expire(stamps)
            run.download(stamps)
    if given.topic in run.report.skipped:
        raise NotFound(f"Topic {given.topic} is {run.report.skipped[given.topic]}.")
    return run.report


class _Run:
    def __init__(self, client: Client, folder: Folder, progress: bool) -> None:
        self.report = FetchReport(client.base_url, folder.path)
        self._client, self._folder, self._progress = client, folder, progress
        self._categories = Categories(client)
        folder.save_categories(self._categories.by_id)

    def select(self, wanted: Selection) -> dict[int, Stamp]:
        listing = Listing(self._client, self._categories, wanted)
        with task("Listing topics", shown=self._progress) as advance:
            stamps = listing.stamps(advance)
        self.report.warnings += listing.warnings
        if not stamps:
            self.report.warnings.append("No topic matches.")
        if wanted == Selection():  # A saved topic that no list shows is gone, or merely unlisted: ask.
            unlisted = sorted(self._folder.topic_ids() - stamps.keys())
            self._folder.expire(unlisted)
            stamps |= {topic_id: {} for topic_id in unlisted}
        return stamps

    def download(self, stamps: dict[int, Stamp]) -> None:
        due = [topic_id for topic_id, stamp in stamps.items() if not self._folder.is_current(topic_id, stamp)]
        self.report.unchanged = len(stamps) - len(due)
        category_ids = {stamp.get("category_id") for stamp in stamps.values()}
        with task(f"Downloading {len(due):,} topics", len(due), shown=self._progress) as advance:
            for topic_id in due:
                category_ids.add(self._get(topic_id, stamps[topic_id]))
                advance(1)
        self._categories.look_up(found for found in category_ids if isinstance(found, int))
        self._folder.save_categories(self._categories.by_id)
        self.report.requests = self._client.requests

    def _get(self, topic_id: int, stamp: Stamp) -> object:
        """Save one topic and return its category's id, or note why it cannot be had."""
        try:
            topic = whole_topic(self._client, topic_id)
        except (Refused, Unavailable) as fault:
            self._client.check()  # An outage or a withdrawn key ends the run: it is not this topic's fault.
            if isinstance(fault, Refused):
                self.report.skipped[topic_id] = _WHY_REFUSED[fault.status]
                self._folder.set_aside(topic_id)
            else:
                self.report.failed[topic_id] = str(fault)
            return None
        if self._folder.holds(topic_id):
            self.report.updated += 1
        else:
            self.report.new += 1
        self.report.posts += len(topic["post_stream"]["posts"])
        self._folder.save(topic_id, topic, stamp)
        return topic.get("category_id")


def _check(wanted: Selection, named: list[object], rate: float | None, timeout: float) -> None:
    if sum(map(bool, [*named, wanted != Selection()])) > 1:
        raise BadOption("Choose topics in one way: by a topic's address, by --complete, or by filters.")
    if wanted.since and wanted.until and wanted.since > wanted.until:
        raise BadOption(f"--since {wanted.since} is later than --until {wanted.until}.")
    for name, number in {"--max-topics": wanted.max_topics, "--rate": rate, "--timeout": timeout}.items():
        if number is not None and not 0 < number < 1e9:
            raise BadOption(f"{name} must be above 0 and below a billion.")
