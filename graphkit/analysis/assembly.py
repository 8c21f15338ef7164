"""Lays the recorded forum and the results of the analyses out as the tables of the schema."""

from __future__ import annotations

from collections.abc import Mapping
from urllib.parse import quote

import pandas as pd

from graphkit.facts.forum import Forum
from graphkit.model import schema
from graphkit.model.bodies import BODY, WithBodies
from graphkit.model.frames import lookup, to_arrow
from graphkit.model.tables import Computed, Source


def assemble(forum: Forum, found: Mapping[str, pd.DataFrame]) -> dict[str, Source]:
    """The tables, but for their totals. The topics of the dump come first, in the order of `forum.topics`."""
    posts, users = found["Post"], found["User"]
    topics = pd.concat([found["Topic"].assign(in_dump=True), _linked_topics(forum)], ignore_index=True)
    site = forum.base_url
    topics["url"] = site and f"{site}/t/" + _in_path(topics["slug"]).fillna("-") + "/" + topics["id"].astype(
        "str"
    )
    post_urls = site and lookup(topics, "url", posts["topic_id"]) + "/" + posts["post_number"].astype("str")
    tags = _tags(forum.topics)
    frames = {
        **found,
        "User": users.assign(url=site and f"{site}/u/" + _in_path(users["username"])),
        "Topic": topics,
        "Post": posts.assign(url=post_urls),
        "Link": forum.pages,
        "Category": forum.categories,
        "Tag": tags.sort_values(["tag", "name"]).drop_duplicates("tag").assign(id=lambda rows: rows["tag"]),
        "POSTED": _pairs(posts, "author_id", "id"),
        "IN_TOPIC": _pairs(posts, "id", "topic_id"),
        "QUOTES": forum.quotes,
        "MENTIONS": forum.mentions,
        "LINKS_TO": forum.links_to,
        "REFERENCES": forum.references,
        "IN_CATEGORY": _pairs(forum.topics, "id", "category_id"),
        "TAGGED": _pairs(tags, "id", "tag").drop_duplicates(),
    }
    tables = {name: to_arrow(frame, schema.TABLES[name]) for name, frame in frames.items()}
    written = WithBodies(tables["Post"].drop_columns(list(BODY)), forum.bodies, tables["Post"].schema.names)
    return {name: Computed.of(table) for name, table in tables.items()} | {"Post": written}


def _pairs(frame: pd.DataFrame, source: str, target: str) -> pd.DataFrame:
    return pd.DataFrame({"source": frame[source], "target": frame[target]}).dropna()


def _in_path(names: pd.Series) -> pd.Series:
    return names.map(lambda name: quote(name, safe="%"), na_action="ignore").astype("str")


def _linked_topics(forum: Forum) -> pd.DataFrame:
    outside = forum.references[~forum.references["target"].isin(forum.topics["id"])]
    slugs = outside.groupby("target", as_index=False)["slug"].first()
    return slugs.rename(columns={"target": "id"}).assign(in_dump=False)


def _tags(topics: pd.DataFrame) -> pd.DataFrame:
    """A row for each topic `id` and each of its tags, with the tag's `name` and id (`tag`)."""
    tagged = topics.loc[topics["tags"].str.len() > 0, ["id", "tags"]]
    rows = tagged.assign(name=tagged["tags"].str.split("\n")).explode("name").astype({"name": "str"})
    return rows.assign(tag=rows["name"].str.lower())
