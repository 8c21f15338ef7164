"""A graph folder's reviews, kept in its corrections file."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property

from graphkit.analysis.accuracy.trial import tagged_solved
from graphkit.exceptions import BadInput
from graphkit.facts.removals import standing_marks
from graphkit.model import store
from graphkit.model.corrections import write_reviews
from graphkit.model.frames import to_frame
from graphkit.model.reviews import Review
from graphkit.model.schema import RESOLVED
from graphkit.model.tables import Tables
from graphkit.reports.reviewing import BlindThread, own_corrections, standing_reviews


class Labels:
    """Every change is on disk before `save` returns."""

    def __init__(self, view: Tables) -> None:
        view.require_current("`graphkit review`")
        self._tables = view.whole
        corrections = own_corrections(view)
        if corrections.forum and (fault := corrections.fault(corrections.forum[0])):
            raise BadInput(f"{fault}. Move the file away before a review.")
        self.file = corrections.file
        self._reviews = standing_reviews(view.whole)

    def of(self, thread: BlindThread) -> Review:
        """Its labels so far, which may be none."""
        return self._reviews.get(thread.topic_id, Review(thread.last_post)).as_of(thread.last_post)

    def in_order_given(self, threads: Sequence[BlindThread]) -> list[BlindThread]:
        """Those of the threads that have a review, as they stand in the file."""
        by_id = {thread.topic_id: thread for thread in threads}
        return [by_id[topic_id] for topic_id in self._reviews if topic_id in by_id]

    def save(self, reviews: Mapping[int, Review]) -> None:
        """Store these topics' labels in place of their earlier ones."""
        folder = self.file.parent
        changed = {
            topic: each._replace(marked=self._mark_stands(topic, each)) for topic, each in reviews.items()
        }
        with store.locked(folder):
            write_reviews(folder, changed, self._tables.manifest.base_url)
        self._reviews |= changed

    def overrules_forum(self, topic_id: int) -> bool:
        """Whether the forum calls this topic solved, and its labels say otherwise or name another post."""
        review = self._reviews.get(topic_id, Review(0))
        if review.marked or not (review.outcome or review.intent == "other"):
            return False
        return topic_id in self._marks or (topic_id in self._tagged and review.outcome != "solved")

    def _mark_stands(self, topic_id: int, review: Review) -> bool:
        """A mark or tag is the confirmation that the reviewer could not see, so `answered` is no denial."""
        marks = self._marks.get(topic_id, [])
        if review.outcome == "answered":
            return bool(marks) or topic_id in self._tagged
        agrees = not review.fixes or not set(review.fixes).isdisjoint(marks)
        return review.outcome in RESOLVED and bool(marks) and agrees

    @cached_property
    def _marks(self) -> dict[int, list[int]]:
        """From the facts, since a correction may have taken a mark out of the graph."""
        marks = standing_marks(to_frame(store.fact_sources(self._tables)["marks"].read()))
        return dict(marks.groupby("topic_id")["post_number"].agg(list))

    @cached_property
    def _tagged(self) -> set[int]:
        topics = self._tables.frame("Topic", ["id", "title"])
        return set(topics.loc[tagged_solved(topics["title"]), "id"])
