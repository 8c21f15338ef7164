"""Compares what a download holds with the forum's own counts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from graphkit.sources.live.listing import Listing
from graphkit.sources.live.selection import Selection
from graphkit.text.safe import printable

_MOST_NAMED = 5


class Count(NamedTuple):
    where: str
    saved: int
    on_forum: int


def topic_counts(listing: Listing, wanted: Selection, saved: dict[int, int | None]) -> list[Count]:
    """A count for each category, or one for the tag; none if the forum does not count such a selection.

    `saved` has the category of each saved topic that is listed. A category's count leaves out its
    subcategories and the topic about it.
    """
    if not listing.is_whole:
        return []
    if listing.tags:
        tag, *others = listing.tags
        if others or wanted.category or tag.topic_count is None:
            return []
        return [Count(f"with the tag {tag.name}", len(saved), tag.topic_count)]
    about = {category.about_topic for category in listing.scope.values()}
    held = Counter(category_id for topic_id, category_id in saved.items() if topic_id not in about)
    return [
        Count(f"in {category.name}", held[category.id], category.topic_count)
        for category in listing.scope.values()
        if category.topic_count is not None
    ]


def shortfalls(topics: Collection[Count], posts: Collection[Count]) -> list[str]:
    """A warning for topics and one for posts, where fewer are saved than the forum counts."""
    warnings = []
    if named := _named(topics):
        warnings.append(
            f"Fewer topics are saved than the forum counts: {named}. "
            "Its lists hide topics with a muted tag, which --tag gets, and its counts can lag."
        )
    if named := _named(posts):
        warnings.append(
            f"Fewer posts came than the forum counts: {named}. The forum lists no others to this reader."
        )
    return warnings


def _named(counts: Collection[Count]) -> str:
    short = sorted((c for c in counts if c.saved < c.on_forum), key=lambda c: c.saved - c.on_forum)
    named = [printable(f"{c.saved:,} of {c.on_forum:,} {c.where}") for c in short[:_MOST_NAMED]]
    return ", ".join([*named, f"and {len(short) - len(named):,} more"] if short[_MOST_NAMED:] else named)
