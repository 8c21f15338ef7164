"""Draws single families in the terminal: why their topics belong together, and how those ended."""

from __future__ import annotations

import textwrap
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from graphkit.analysis.groups import RECENT
from graphkit.cli.options import Format
from graphkit.cli.output import cell, console, note, print_rows, records, say, say_styled
from graphkit.model.schema import OUTCOMES
from graphkit.reports.declaration import Column
from graphkit.reports.families import IN_A_VIEW
from graphkit.reports.fields import duration

if TYPE_CHECKING:
    import pandas as pd

    from graphkit.graph import Graph

_MARGIN = 13
_TOPICS = [
    Column("topic_id", "topic"),
    Column("title"),
    Column("outcome"),
    Column("outcome_basis", "how known"),
    Column("created_at", "begun", spare=True),
    Column("fix_username", "fix by", spare=True),
    Column("fix_post_number", "fix", "#{}".format, spare=True),
]


def print_families(families: pd.DataFrame, view: Graph, limit: int) -> None:
    """Each family of a view, with its newest `limit` topics (0: all)."""
    topics = view.topics()
    subjects = view.tables.frame("Cluster", ["id", "label"]).set_index("id")["label"]
    for number, family in enumerate(records(families)):
        own = topics[topics["family_id"] == family["id"]]
        named = " (named by a correction)" if family["corrected"] else ""
        title = "\n" * bool(number) + f"Family {family['id']}: {cell(family['label'])}{named}"
        say_styled(title, "bold")
        cluster = family["cluster_id"]
        facts = {
            "why": family["reason"],
            "outcomes": _outcomes(own),
            "time to fix": (hours := family["median_hours_to_solution"]) and f"{duration(hours)} (median)",
            "fix kinds": family["fix_kinds"],
            "seen": _seen(family),
            "resolvers": family["top_resolvers"],
            "subject": cluster and f"{subjects[cluster]} (cluster {cluster})",
            "what worked": own["fix_post_number"].notna().any() and f"graphkit fixes --family {family['id']}",
        }
        for name, fact in facts.items():
            _print_fact(name, cell(fact or ""))
        say()
        print_rows(own, Format.TABLE, limit, _TOPICS)
    if len(view.tables.filters) > 1 and len(families):
        note(IN_A_VIEW)


def _print_fact(name: str, fact: str) -> None:
    lines = textwrap.wrap(fact, max(console().width - _MARGIN, _MARGIN), break_long_words=False)
    for number, line in enumerate(lines):
        say(("" if number else name).ljust(_MARGIN) + line)


def _outcomes(topics: pd.DataFrame) -> str:
    """Such as "3 solved (marked), 1 answered (unconfirmed), 2 open"."""
    counts = topics.fillna({"outcome_basis": ""}).groupby(["outcome", "outcome_basis"]).size().to_dict()
    return ", ".join(
        f"{counts[outcome, basis]:,} {outcome}" + (f" ({basis})" if basis else "")
        for outcome, basis in sorted(counts, key=lambda kind: (OUTCOMES.index(kind[0]), kind[1] != "marked"))
    )


def _seen(family: Mapping[str, Any]) -> str:
    if family["first_seen"] is None:
        return ""
    recent = f"{family['recent_topics'] or 'none'} in the forum's last {RECENT.days} days"
    trend = f" ({family['direction']})" if family["direction"] else ""
    return f"{cell(family['first_seen'])} to {cell(family['last_seen'])}; {recent}{trend}"
