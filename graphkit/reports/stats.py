"""What a graph holds."""

from __future__ import annotations

from typing import Any

from graphkit.analysis.groups import outcome_counts, with_shares
from graphkit.model.schema import OUTCOMES
from graphkit.model.tables import Tables
from graphkit.reports.declaration import Column, report
from graphkit.reports.fields import percent

_LEFT_OUT = ("private_messages", "whispers", "small_actions", "deleted_topics", "deleted_posts")


@report(
    fields={
        "base_url": "The forum's address.",
        "first_post_at": "The start of the first topic.",
        "last_post_at": "The time of the last post.",
        "now": "The moment from which recent activity is measured.",
        "topics": "Topics in the dump.",
        "posts": "Their posts.",
        "users": "Authors, bots included.",
        "requests": "Problems and questions. Only they count in a share.",
        **{f"outcome_{outcome}": f"Requests that are `{outcome}`." for outcome in OUTCOMES},
        "accepted_topics": "Solved requests with a post that is marked as the solution.",
        "inferred_topics": "The other solved requests: confirmed in the thread or its title, or corrected.",
        "solved_share": "Of the requests, those that are solved.",
        "resolved_share": "Of the requests, those that are solved or answered.",
        "accepted_solutions": "Posts that are marked as a solution.",
        "inferred_solutions": "Fixes that are not marked, but confirmed in their thread.",
        "corrected_topics": "Topics whose intent, outcome or fix a correction states.",
        "open_topics": "Topics whose `status` is `open`: someone replied, and they are not solved.",
        "unanswered_topics": "Topics whose `status` is `unanswered`, announcements included.",
        "incomplete_topics": "Topics of which the dump lacks posts.",
        "linked_topics_not_in_dump": "Topics that are only linked to.",
        "links": "Outside pages.",
        "errors": "Error signatures.",
        "families": "Error families.",
        "clusters": "Clusters.",
        **{f"{kind}_left_out": "In the whole input, whatever the filters." for kind in _LEFT_OUT},
        "warnings": "Those of the last build or update.",
    },
    columns=[
        *map(
            Column,
            ("base_url", "first_post_at", "last_post_at", "now", "topics", "posts", "users", "requests"),
        ),
        Column("outcome_solved", "  solved"),
        Column("accepted_topics", "    marked on the forum"),
        Column("inferred_topics", "    confirmed in the thread"),
        Column("outcome_answered", "  answered, but unconfirmed"),
        Column("outcome_waiting", "  waiting for the asker"),
        Column("outcome_open", "  open"),
        Column("outcome_unanswered", "  unanswered"),
        Column("solved_share", "share solved", percent),
        Column("resolved_share", "share solved or answered", percent),
        *map(
            Column,
            (
                "corrected_topics",
                "incomplete_topics",
                "linked_topics_not_in_dump",
                "links",
                "errors",
                "families",
                "clusters",
            ),
        ),
        *(Column(f"{kind}_left_out") for kind in _LEFT_OUT),
        Column("warnings"),
    ],
    example="--since 2024 --until 2024",
    limit=None,
)
def stats(tables: Tables) -> dict[str, Any]:
    wanted = ["in_dump", "complete", "status", "outcome", "corrected", "created_at", "last_posted_at"]
    topics, manifest = tables.frame("Topic", wanted), tables.manifest
    status, outcomes = (topics[name].value_counts() for name in ("status", "outcome"))
    solutions = tables.frame("SOLVED_BY", ["basis"])["basis"].value_counts()
    counts = outcome_counts(topics).sum()
    shares = with_shares(counts.to_frame().T).filter(like="share").dropna()
    first, last = topics["created_at"].dropna(), topics["last_posted_at"].dropna()
    return {
        "base_url": manifest.base_url,
        "first_post_at": first.min().to_pydatetime() if len(first) else None,
        "last_post_at": last.max().to_pydatetime() if len(last) else None,
        "now": manifest.now,
        "topics": int(topics["in_dump"].sum()),
        "posts": tables.count("Post"),
        "users": int(tables.frame("Post", ["author_id"])["author_id"].nunique()),
        "requests": int(outcomes.sum()),
        **{f"outcome_{outcome}": int(outcomes.get(outcome, 0)) for outcome in OUTCOMES},
        **{f"{basis}_topics": int(counts[basis]) for basis in ("accepted", "inferred")},
        **{name: next(iter(share), None) for name, share in shares.items()},
        "accepted_solutions": int(solutions.get("accepted", 0)),
        "inferred_solutions": int(solutions.get("inferred", 0)),
        "corrected_topics": int(topics["corrected"].sum()),
        "open_topics": int(status.get("open", 0)),
        "unanswered_topics": int(status.get("unanswered", 0)),
        "incomplete_topics": int((~topics["complete"]).sum()),
        "linked_topics_not_in_dump": int((~topics["in_dump"]).sum()),
        "links": tables.count("Link"),
        "errors": tables.frame("REPORTS", ["target"])["target"].nunique(),
        "families": tables.frame("IN_FAMILY", ["target"])["target"].nunique(),
        "clusters": tables.frame("IN_CLUSTER", ["target"])["target"].nunique(),
        **{f"{kind}_left_out": manifest.left_out.get(kind, 0) for kind in _LEFT_OUT},
        "warnings": len(manifest.warnings),
    }
