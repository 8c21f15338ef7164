"""One run against a forum and a folder: gets the topics that are new or changed, and reports."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from graphkit.exceptions import NotFound
from graphkit.progress import task
from graphkit.sources.live.categories import Categories
from graphkit.sources.live.client import Client, Moved, Refused, Unavailable
from graphkit.sources.live.counts import Count, shortfalls, topic_counts
from graphkit.sources.live.entries import Stamp
from graphkit.sources.live.folder import Folder
from graphkit.sources.live.listing import Listing
from graphkit.sources.live.selection import Selection
from graphkit.sources.live.threads import Json, lacks_posts, whole_topic

_WHY_REFUSED = {403: "private", 404: "deleted or private", 410: "deleted"}
_EDITABLE = ("id", "cooked", "hidden", "username")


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
    skipped: dict[int, str] = field(default_factory=dict)  # Deleted, private or merged: topic id, and which.
    failed: dict[int, str] = field(default_factory=dict)  # The next run tries these again.
    warnings: list[str] = field(default_factory=list)
    rechecked: int = 0  # Recent and unsolved, so read again for edits. Each is also updated or unchanged.
    forum_count: int | None = None  # The forum's own count of the selection, if it keeps one.
    saved_count: int | None = None  # The saved topics that such a count covers.


class Run:
    """Call one of `get_one`, `get_selection` and `download`, and then `finish` for the report."""

    def __init__(self, client: Client, folder: Folder, progress: bool) -> None:
        self.report = FetchReport(client.base_url, folder.path)
        self._client, self._folder, self._progress = client, folder, progress
        self._categories = Categories(client)
        self._now: datetime | None = None
        self._merged_into: set[int] = set()
        self._saved: dict[int, Json] = {}  # A few fields of each topic saved in this run.
        self._topic_counts: list[Count] = []
        folder.save_categories(self._categories.by_id)

    def get_one(self, topic_id: int) -> None:
        self.download({topic_id: {}}, refresh=True)
        if topic_id in self.report.skipped and not self._saved:
            raise NotFound(f"Topic {topic_id} is {self.report.skipped[topic_id]}.")

    def get_selection(self, wanted: Selection, *, refresh: bool) -> None:
        listing = Listing(self._client, self._categories, wanted)
        with task("Listing topics", shown=self._progress) as advance:
            entries = listing.entries(advance)
        self._now = now = min(listing.now, datetime.now(UTC))  # An imported post may be dated years ahead.
        self.report.warnings += listing.warnings
        if not entries:
            self.report.warnings.append("No topic matches.")
        stamps = {topic_id: entry.stamp for topic_id, entry in entries.items()}
        current = [entry for entry in entries.values() if self._folder.is_current(entry.id, stamps[entry.id])]
        recent = {entry.id for entry in current if self._folder.may_be_edited(entry, now)}
        unlisted = self._unlisted(listing, wanted, entries)
        self._folder.expire(unlisted)
        stamps |= {topic_id: {} for topic_id in unlisted}
        self.download(stamps, refresh=refresh, recheck=() if refresh else recent)

        listed = {topic_id: entry.category_id for topic_id, entry in entries.items() if entry.visible}
        hidden = {topic_id: self._saved[topic_id] for topic_id in unlisted if topic_id in self._saved}
        listed |= {n: topic["category_id"] for n, topic in hidden.items() if topic["visible"] is not False}
        saved = {topic_id: category for topic_id, category in listed.items() if self._folder.holds(topic_id)}
        self._topic_counts = topic_counts(listing, wanted, saved)

    def download(self, stamps: dict[int, Stamp], *, refresh: bool, recheck: Collection[int] = ()) -> None:
        """Get the topics that are not saved with these stamps, and then those to `recheck` for edits."""
        if refresh:
            self._folder.expire(stamps)
        due = [topic_id for topic_id, stamp in stamps.items() if not self._folder.is_current(topic_id, stamp)]
        self.report.unchanged += len(stamps) - len(due) - len(recheck)
        self.report.rechecked += len(recheck)
        due += sorted(recheck, reverse=True)
        with task(f"Downloading {len(due):,} topics", len(due), shown=self._progress) as advance:
            for topic_id in due:
                self._get(topic_id, stamps[topic_id], topic_id in recheck)
                advance(1)
        for topic_id in sorted(self._merged_into - stamps.keys()):
            self._get(topic_id, {})
        category_ids = (fields.get("category_id") for fields in (*stamps.values(), *self._saved.values()))
        self._categories.look_up(found for found in category_ids if isinstance(found, int))

    def finish(self) -> FetchReport:
        self._folder.save_categories(self._categories.by_id)
        self._folder.finish()
        if self._topic_counts:
            self.report.forum_count = sum(count.on_forum for count in self._topic_counts)
            self.report.saved_count = sum(count.saved for count in self._topic_counts)
        post_counts = [
            Count(f"in topic {topic_id}", topic["posts"], topic["posts_count"])
            for topic_id, topic in self._saved.items()
            if isinstance(topic["posts_count"], int)
        ]
        self.report.warnings += shortfalls(self._topic_counts, post_counts)
        self.report.requests = self._client.requests
        return self.report

    def _unlisted(self, listing: Listing, wanted: Selection, listed: Collection[int]) -> list[int]:
        """The saved topics that the lists should have shown. Only asking tells whether they are gone."""
        if not listing.is_whole or listing.tags:
            return []
        return [
            topic_id
            for topic_id in sorted(self._folder.topic_ids().difference(listed))
            if not wanted.category or (self._folder.stamp(topic_id) or {}).get("category_id") in listing.scope
        ]

    def _get(self, topic_id: int, stamp: Stamp, is_recheck: bool = False) -> None:
        """Save one topic, or note why it cannot be had."""
        try:
            topic = whole_topic(self._client, topic_id)
        except (Refused, Unavailable) as fault:
            self._client.check()  # An outage or a withdrawn key ends the run: it is not this topic's fault.
            self._note(topic_id, fault)
            return
        posts, was_held = topic["post_stream"]["posts"], self._folder.holds(topic_id)
        if lacks_posts(topic):
            self.report.failed[topic_id] = (
                f"The forum lists posts that it does not send; {len(posts):,} came."
            )
            if not was_held:
                self._folder.save(topic_id, topic, None, self._now)
            return
        if is_recheck and _editable(posts) == _editable(self._folder.posts(topic_id)):
            self.report.unchanged += 1
        else:
            self.report.updated += was_held
            self.report.new += not was_held
            self.report.posts += len(posts)
        kept = {name: topic.get(name) for name in ("category_id", "visible", "posts_count")}
        self._saved[topic_id] = kept | {"posts": len(posts)}
        self._folder.save(topic_id, topic, stamp or {"category_id": kept["category_id"]}, self._now)

    def _note(self, topic_id: int, fault: Refused | Unavailable) -> None:
        if isinstance(fault, Unavailable):
            self.report.failed[topic_id] = str(fault)
            return
        self.report.skipped[topic_id] = str(fault) if isinstance(fault, Moved) else _WHY_REFUSED[fault.status]
        self._folder.set_aside(topic_id)
        if isinstance(fault, Moved) and fault.topic_id:
            self._merged_into.add(fault.topic_id)


def _editable(posts: list[Json]) -> list[list[object]]:
    return [[post.get(name) for name in _EDITABLE] for post in posts]
