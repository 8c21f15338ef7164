"""The host that each saved topic came from, as far as the input shows."""

from __future__ import annotations

from pathlib import PurePath

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from graphkit.facts.copies import Copies
from graphkit.model.frames import explode, to_frame
from graphkit.text import urls

_SELF_LINKS = 3  # Topics that a file must link to under one host, for that host to count as its own.


def topic_hosts(seen: Copies) -> pd.DataFrame:
    """`topic_id`, `origin` and `host`: by the record, else by a side file, else by the file's own links."""
    topics = to_frame(seen.topics.select(["topic_id", "slug", "origin", "site"]))
    hosts = topics["site"].map({site: _host(site) for site in topics["site"].dropna().unique()}).astype("str")
    for side_file, site in seen.summary.sites.items():
        folder = str(PurePath(side_file).parent)
        beside = topics["origin"].str.replace("\\", "/").str.startswith(folder.replace("\\", "/") + "/")
        if hosts[beside].isna().all():  # A forum may be fetched through a proxy, under another name.
            hosts[beside] = _host(site)
    if hosts.isna().any() and topics["origin"].nunique() > 1:
        silent = topics[~topics["origin"].isin(topics.loc[hosts.notna(), "origin"])]
        hosts = hosts.fillna(topics["origin"].map(_linked_hosts(seen.posts, silent)).astype("str"))
    return topics[["topic_id", "origin"]].assign(host=hosts).dropna().drop_duplicates(ignore_index=True)


def _host(base_url: str) -> str:
    return urls.forum_name(base_url).partition("/")[0].partition(":")[0]


def _linked_hosts(posts: pa.Table, topics: pd.DataFrame) -> pd.Series:
    """By file, the host of links that name its own topics by slug and id.

    Old links keep an old domain. So a file says nothing unless one host has most of its links, and unless
    it has authors, by whom a forum that moved can be recognised.
    """
    posts = posts.select(["hrefs", "origin", "username"]).filter(pc.field("username").is_valid())
    links = explode(posts, "hrefs", to_frame(posts.select(["origin"]))["origin"], "origin")
    links = links[links["item"].str.contains("/t/", regex=False)].drop_duplicates()
    named = [
        (origin, _host(found[0]), found[1].slug, found[1].topic_id)
        for href, origin in zip(links["item"], links["origin"], strict=True)
        if (found := urls.topic_address(href)) and found[0] and found[1].slug
    ]
    types = {"origin": "str", "host": "str", "slug": "str", "topic_id": "Int64"}
    own = (
        pd.DataFrame(named, columns=list(types))
        .astype(types)
        .merge(topics, on=["topic_id", "slug", "origin"])
    )
    counts = own.drop_duplicates(["origin", "host", "topic_id"]).value_counts(["origin", "host"])
    sure = counts[(counts >= _SELF_LINKS) & (counts >= 0.8 * counts.groupby("origin").transform("sum"))]
    return sure.reset_index(level="host")["host"]
