"""The nodes and edges that the page's graph and `to_pyvis` draw, with their words."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
import pandas as pd

from graphkit.explorer.forum_frames import KINDS, ForumFrames
from graphkit.model.frames import lookup

SHAPES = {
    "User": "dot",
    "Topic": "square",
    "Post": "dot",
    "Link": "diamond",
    "Error": "triangle",
    "Family": "hexagon",
    "Fix": "star",
    "Cluster": "dot",
}


class Wording(NamedTuple):
    """What an edge `says`, and what its source and its target call the nodes at the other end."""

    says: str
    targets: str
    sources: str


WORDINGS = {
    "FIXES": Wording("is for", "Family", "Fixes"),
    "GIVES": Wording("gives", "Fix that it gives", "Posts that give it"),
    "SOLVED_BY": Wording("is solved by", "Solution", "Topic that it solves"),
    "ANSWERED_BY": Wording("is answered by", "Unconfirmed answer", "Topic that it answers"),
    "MAY_BE_FIXED_BY": Wording("may be fixed by", "Likely fix elsewhere", "Topics that it may fix"),
    "IN_FAMILY": Wording("is in", "Family", "Topics"),
    "IN_CLUSTER": Wording("is in", "Cluster", "Topics"),
    "REPORTS": Wording("reports", "Errors", "Posts that report it"),
    "ANSWERED": Wording("replied in", "Topics they replied in", "People who replied"),
    "HELPED": Wording("replied to", "Askers they replied to", "People who replied to them"),
    "POSTED": Wording("wrote", "Posts", "Author"),
    "REPLY_TO": Wording("replies to", "Post that it replies to", "Replies"),
    "IN_TOPIC": Wording("is in", "Topic", "Posts"),
    "LINKS_TO": Wording("links to", "Links", "Posts that link to it"),
    "REFERENCES": Wording("links to", "Topics that it links to", "Posts that link to it"),
    "QUOTES": Wording("quotes", "Posts that it quotes", "Posts that quote it"),
    "MENTIONS": Wording("mentions", "People it mentions", "Posts that mention them"),
    "SIMILAR_TO": Wording("resembles", "Similar topics", "Similar topics"),
}
STRONGEST = 9

KNOWN = {"accepted": "accepted", "inferred": "confirmed", "unconfirmed": "unconfirmed"}
KNOWN |= {"corrected": "by a correction", "diagnosis": "to find the cause"}
_STRENGTHS = {"accepted": STRONGEST, "corrected": 8, "inferred": 7, "unconfirmed": 5}
_RESOLVING = {"ANSWERED": "resolved", "HELPED": "resolved a request of"}
_FIX_CAPTION = 90  # Characters.


def nodes(forum: ForumFrames) -> dict[str, pd.DataFrame]:
    """For each label of `SHAPES`: `id`, `caption`, `weight`, and `how` a topic ended or a fix is known."""
    tables, posts = forum.tables, forum.posts.sort_values(["topic_id", "post_number"])
    users = tables.frame("User", ["id", "username", "rank", "posts", "score"])
    users = users.sort_values(["rank", "posts", "id"], ascending=[True, False, True])
    topics = tables.frame("Topic", ["id", "title", "posts"]).sort_values("id")
    links, fixes = tables.frame("Link", ["id", "url"]), tables.frame("Fix", ["id", "text", "confirmed"])
    roles = posts["fix"].map({"accepted": " solution", "inferred": " solution", "unconfirmed": " answer"})
    roles = roles.astype("str").fillna(posts["role"].map({"question": " question"})).fillna("")
    remedies = fixes["text"].str.split().str.join(" ").astype("str")
    is_long = remedies.str.len() > _FIX_CAPTION
    described = {
        "User": users.assign(caption=users["username"].fillna("Unknown"), weight=users["score"]),
        "Topic": topics.assign(
            caption=topics["title"].replace("", None).fillna("Topic " + topics["id"].astype("str")),
            weight=topics["posts"],
            how=lookup(forum.topics, "ending", topics["id"]),
        ),
        "Post": posts.assign(caption="#" + posts["post_number"].astype("str") + roles, how=posts["fix"]),
        "Link": links.assign(caption=links["id"]).sort_values("id"),
        "Fix": fixes.assign(
            caption=remedies.mask(is_long, remedies.str.slice(0, _FIX_CAPTION) + "…"),
            weight=fixes["confirmed"],
        ),
        **{
            kind.title(): rows.assign(
                caption=rows["signature" if kind == "error" else "label"], weight=rows["topics"]
            )
            for kind, rows in forum.groups.items()
        },
    }
    columns = ["id", "caption", "weight", "how"]
    return {label: described[label].reindex(columns=columns).fillna({"weight": 0}) for label in SHAPES}


def edges(forum: ForumFrames) -> dict[str, pd.DataFrame]:
    """For each relationship of `WORDINGS`: `source`, `target`, what it `says`, `how` a fix is known, and a
    `strength` from 0 to `STRONGEST`, by which a node's neighbours are taken."""
    described = {}
    for name in WORDINGS:
        rows = forum.tables.frame(name)
        words = worded(name, rows, forum.topics)
        strength = _strength(forum, name, rows, words["how"]).astype(float).fillna(0).clip(0, STRONGEST)
        described[name] = words.assign(strength=strength.round().astype(int))
    return described


def worded(name: str, rows: pd.DataFrame, topics: pd.DataFrame) -> pd.DataFrame:
    """The `source`, `target`, `how` and `says` of these rows of one relationship."""
    how = _how_known(topics, name, rows).astype("str")
    return rows[["source", "target"]].assign(how=how, says=_says(name, rows, how))


def _how_known(known: pd.DataFrame, name: str, rows: pd.DataFrame) -> pd.Series:
    how = pd.Series(None, rows.index, object)
    if name == "GIVES":
        return rows["basis"].replace({"marked": "accepted", "confirmed": "inferred"})
    if name == "HELPED":
        return how.case_when([(rows[kind].fillna(0).to_numpy() > 0, kind) for kind in KINDS])
    if name == "SOLVED_BY":
        how, topics = rows["basis"], rows["source"]
    elif name == "ANSWERED_BY":
        how, topics = how.fillna("unconfirmed"), rows["source"]
    elif name == "ANSWERED":
        how, topics = rows["solution"].mask(rows["unconfirmed"].fillna(False), "unconfirmed"), rows["target"]
    else:
        return how
    is_corrected = lookup(known, "outcome_basis", topics) == "corrected"
    return how.mask(is_corrected & how.isin(["inferred", "unconfirmed"]), "corrected")


def _says(name: str, rows: pd.DataFrame, how: pd.Series) -> pd.Series:
    plain = WORDINGS[name].says
    if name == "REPLY_TO":
        unsure = {"inferred": "probably replies to", "topic": "replies to the topic of"}
        return rows["basis"].map(unsure).fillna(plain)
    verb = _RESOLVING.get(name, plain)
    return how.map({kind: f"{verb} ({words})" for kind, words in KNOWN.items()}).fillna(plain)


def _strength(forum: ForumFrames, name: str, rows: pd.DataFrame, how: pd.Series) -> pd.Series:
    if name == "HELPED":
        return pd.Series(np.log2(1 + 2 * rows[KINDS].sum(axis=1) + rows["topics"] / 4), rows.index)
    if name in ("IN_TOPIC", "POSTED", "REPORTS"):
        posts = forum.posts
        is_first, is_fix = posts["post_number"] == 1, posts["fix"].notna()
        worth = is_first * (1 if name == "POSTED" else 4) + is_fix * 2 + posts["on_path"]
        return lookup(posts.assign(worth=worth), "worth", rows["target" if name == "POSTED" else "source"])
    if "weight" in rows and name != "GIVES":
        return rows["weight"] * STRONGEST
    return how.map(_STRENGTHS)
