"""Format 1, which kept no facts: its columns, and the facts that its tables still show."""

from __future__ import annotations

import pandas as pd
import pyarrow as pa

from graphkit.model import schema
from graphkit.model.fact_tables import FACT_TABLES, fact_table, no_facts
from graphkit.model.frames import arrow_schema, lists_by, lookup
from graphkit.model.tables import Computed, Source, Tables

_COLUMNS = {
    "User": (
        "id user_id username name url is_bot posts last_active rank score accepted inferred "
        "self_solved topics_answered people_helped solve_rate median_hours_to_answer pagerank "
        "betweenness"
    ),
    "Topic": (
        "id title slug url in_dump complete created_at last_posted_at views closed asker_id "
        "asker posts longest_chain status self_solved hours_to_solution cluster_id"
    ),
    "Post": (
        "id topic_id post_number url author_id username created_at updated_at text code likes "
        "hidden parent_number depth leads_to_solution fix_confidence fix_evidence"
    ),
    "Link": "id url domain",
    "Error": (
        "id signature example reports cluster_id topics accepted inferred solved_share "
        "median_hours_to_solution recent_topics trend first_seen last_seen top_resolvers"
    ),
    "Cluster": (
        "id label error_topics main_error_ids main_errors cited_fix_topic_id cited_fix_count "
        "topics accepted inferred solved_share median_hours_to_solution recent_topics trend "
        "first_seen last_seen top_resolvers"
    ),
    "Category": "id name",
    "Tag": "id name",
    "POSTED": "source target",
    "IN_TOPIC": "source target",
    "REPLY_TO": "source target basis",
    "QUOTES": "source target",
    "MENTIONS": "source target",
    "LINKS_TO": "source target",
    "REFERENCES": "source target",
    "SOLVED_BY": "source target basis confidence evidence",
    "ANSWERED": "source target replies likes first answered_at hours_to_answer solution credit",
    "HELPED": "source target topics accepted inferred",
    "REPORTS": "source target line",
    "SIMILAR_TO": "source target weight reason",
    "IN_CLUSTER": "source target weight reason",
    "IN_CATEGORY": "source target",
    "TAGGED": "source target",
}


def columns() -> dict[str, pa.Schema]:
    """Each table's columns. All of them are in today's schema still."""
    return {
        table: pa.schema(map(arrow_schema(schema.TABLES[table]).field, names.split()))
        for table, names in _COLUMNS.items()
    }


def facts(tables: Tables) -> dict[str, Source]:
    """The facts of a format 1 graph. It did not keep the order of prose and code, nor quotes and previews.

    Any copy that is read later and is as new replaces them, so adding the old dump again brings those back.
    """
    topics, posts = tables.frame("Topic"), _posts(tables)
    topics = topics[topics["in_dump"]].rename(columns={"id": "topic_id"})
    latest = posts[["created_at", "updated_at"]].max(axis=1).groupby(posts["topic_id"]).max()
    since_1970 = (topics["topic_id"].map(latest) - pd.Timestamp(0, tz="UTC")) // pd.Timedelta(milliseconds=1)
    topics["saved_at"] = since_1970.fillna(0).astype("Int64")
    posts = posts.merge(topics[["topic_id", "saved_at", "views"]], on="topic_id")

    tagged = tables.frame("TAGGED")
    tagged["name"] = lookup(tables.frame("Tag"), "name", tagged["target"])
    tags = lists_by(tagged.sort_values("name"), "source", "name", topics["topic_id"]).map("\n".join)
    topics = topics.assign(
        posts_count=(topics["posts"] + 1).where(~topics["complete"]),  # It had at least one more.
        category_id=lookup(tables.frame("IN_CATEGORY"), "target", topics["topic_id"], key="source"),
        category_name=None,
        tags=tags.where(tags != ""),
        site=None,
    )
    solved_by = tables.frame("SOLVED_BY")
    accepted = posts[posts["id"].isin(solved_by.loc[solved_by["basis"] == "accepted", "target"])]
    frames = {
        "posts": posts.assign(id=posts["id"].where(posts["has_id"])),
        "topics": topics,
        "marks": accepted.assign(accepted=True),
        "categories": tables.frame("Category").dropna().assign(saved_at=-1),
    }
    return no_facts() | {
        name: Computed.of(fact_table(rows, FACT_TABLES[name])) for name, rows in frames.items()
    }


def _posts(tables: Tables) -> pd.DataFrame:
    posts, users = tables.frame("Post"), tables.frame("User")
    ids = posts["id"]
    is_explicit = lookup(tables.frame("REPLY_TO"), "basis", ids, key="source") == "explicit"

    links, references = tables.frame("LINKS_TO"), tables.frame("REFERENCES")
    links["href"] = lookup(tables.frame("Link"), "url", links["target"])
    slugs = (lookup(tables.frame("Topic"), "slug", references["target"]) + "/").fillna("")
    references["href"] = "/t/" + slugs + references["target"].astype("str")

    mentions = tables.frame("MENTIONS")
    mentions["name"] = lookup(users, "username", mentions["target"])
    texts = lookup(posts, "text", mentions["source"]).str.lower()
    mentions["place"] = [
        text.find(f"@{name}".lower()) for text, name in zip(texts, mentions["name"], strict=True)
    ]

    quotes = tables.frame("QUOTES")
    quoted = zip(
        *(lookup(posts, column, quotes["target"]) for column in ("topic_id", "post_number")), strict=True
    )
    quotes["quote"] = [{"topic_id": topic, "post_number": number, "opening": ""} for topic, number in quoted]
    return posts.assign(
        post_type=1,
        removed=False,
        edited_at=posts["updated_at"].fillna(posts["created_at"]),
        version=None,
        has_id=ids > 0,
        digest=-1,
        user_id=lookup(users, "user_id", posts["author_id"]),
        name=lookup(users, "name", posts["author_id"]),
        reply_to=posts["parent_number"].where(is_explicit),
        layout=None,
        hrefs=lists_by(pd.concat([links[["source", "href"]], references]), "source", "href", ids),
        mentions=lists_by(mentions.dropna().sort_values("place", kind="stable"), "source", "name", ids),
        quotes=lists_by(quotes, "source", "quote", ids),
        **dict.fromkeys(("internal", "incoming"), pd.Series([[]] * len(posts), dtype=object)),
    )
