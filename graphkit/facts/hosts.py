"""The host that each saved topic came from, as far as the input shows."""

from __future__ import annotations

from pathlib import PurePath

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from graphkit.facts.copies import Copies
from graphkit.model.frames import to_frame

_HOST = r"(?i)^https?://(?:www\.)?(?P<host>[^/:]+)"
_TOPIC_LINK = _HOST + r"[^?#]*?/t/(?P<slug>[^/?#]+)/(?P<id>\d{1,9})(?:[/?#]|$)"
_SELF_LINKS = 3  # Topics that a file must link to under one host, for that host to count as its own.


def topic_hosts(seen: Copies) -> pd.DataFrame:
    """`topic_id`, `origin` and `host`: by the record, else by a side file, else by the file's own links."""
    topics = to_frame(seen.topics.select(["id", "slug", "origin", "site"]))
    hosts = topics["site"].str.extract(_HOST)["host"].str.lower()
    for side_file, site in seen.summary.sites.items():
        folder = str(PurePath(side_file).parent)
        beside = topics["origin"].str.replace("\\", "/").str.startswith(folder.replace("\\", "/") + "/")
        if hosts[beside].isna().all():  # A forum may be fetched through a proxy, under another name.
            hosts[beside] = pd.Series([site]).str.extract(_HOST)["host"].str.lower().item()
    if hosts.isna().any() and topics["origin"].nunique() > 1:
        silent = topics[~topics["origin"].isin(topics.loc[hosts.notna(), "origin"])]
        hosts = hosts.fillna(topics["origin"].map(_linked_hosts(seen.posts, silent)).astype("str"))
    found = pd.DataFrame({"topic_id": topics["id"], "origin": topics["origin"], "host": hosts})
    return found.dropna().drop_duplicates(ignore_index=True)


def _linked_hosts(posts: pa.Table, topics: pd.DataFrame) -> pd.Series:
    """By file, the host of links that name its own topics by slug and id.

    Old links keep an old domain. So a file says nothing unless one host has most of its links, and unless
    it has authors, by whom a forum that moved can be recognised.
    """
    posts = posts.select(["hrefs", "origin", "username"])
    posts = posts.filter(pc.is_valid(posts["username"]))
    links = pc.extract_regex(pc.list_flatten(posts["hrefs"]), _TOPIC_LINK)
    origins = posts["origin"].take(pc.list_parent_indices(posts["hrefs"]))
    found = to_frame(pa.table({"link": links, "origin": origins}).drop_null().flatten())
    found = found.rename(columns=lambda name: name.removeprefix("link."))
    own = found.astype({"id": "Int64"}).merge(topics, on=["id", "slug", "origin"])
    own = own.assign(host=own["host"].str.lower()).drop_duplicates(["origin", "host", "id"])
    counts = own.value_counts(["origin", "host"])
    sure = counts[(counts >= _SELF_LINKS) & (counts >= 0.8 * counts.groupby("origin").transform("sum"))]
    return sure.reset_index(level="host")["host"]
