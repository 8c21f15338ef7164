"""What a graph holds."""

from __future__ import annotations

from typing import Any

from graphkit.model.store import Tables


def stats(tables: Tables) -> dict[str, Any]:
    """Headline counts. `topics` are those in the dump, and `users` are authors, bots included."""
    topics = tables.frame("Topic", ["in_dump", "complete", "status", "created_at", "last_posted_at"])
    status = topics["status"].value_counts()
    solutions = tables.frame("SOLVED_BY", ["basis"])["basis"].value_counts()
    counts = tables.manifest.counts
    first, last = topics["created_at"].dropna(), topics["last_posted_at"].dropna()
    return {
        "base_url": tables.manifest.base_url,
        "first_post_at": first.min().to_pydatetime() if len(first) else None,
        "last_post_at": last.max().to_pydatetime() if len(last) else None,
        "topics": int(topics["in_dump"].sum()),
        "posts": counts["Post"],
        "users": int((tables.frame("User", ["posts"])["posts"] > 0).sum()),
        "accepted_solutions": int(solutions.get("accepted", 0)),
        "inferred_solutions": int(solutions.get("inferred", 0)),
        "open_topics": int(status.get("open", 0)),
        "unanswered_topics": int(status.get("unanswered", 0)),
        "incomplete_topics": int((~topics["complete"]).sum()),
        "linked_topics_not_in_dump": int((~topics["in_dump"]).sum()),
        "links": counts["Link"],
        "errors": counts["Error"],
        "clusters": counts["Cluster"],
        **{f"{kind}_left_out": count for kind, count in tables.manifest.left_out.items()},
        "warnings": len(tables.manifest.warnings),
    }
