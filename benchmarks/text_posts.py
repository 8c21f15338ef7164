"""How far a build from posts in plain text or Markdown agrees with one from the same posts' HTML.

    python benchmarks/text_posts.py DUMP

DUMP is JSON Lines of topics, or a folder with one post a file. Markdown is compared if the posts have `raw`.
"""

from __future__ import annotations

import json
import sys
import tempfile
from pathlib import Path
from typing import Any

import pandas as pd
from selectolax.lexbor import LexborHTMLParser

import graphkit

KEPT = ("id", "topic_id", "post_number", "username", "created_at", "reply_to_post_number", "topic_title")
EDGES = ("MENTIONS", "QUOTES", "LINKS_TO")


def read_posts(dump: Path) -> list[dict[str, Any]]:
    if dump.is_dir():
        posts = [json.loads(file.read_bytes()) for file in sorted(dump.rglob("*.json"))]
    else:
        topics = map(json.loads, dump.read_bytes().splitlines())
        posts = [{**post, "topic_title": t["title"]} for t in topics for post in t["post_stream"]["posts"]]
    return list({post["id"]: post for post in posts if "cooked" in post}.values())


def findings(posts: list[dict[str, Any]], field: str, texts: list[str]) -> dict[str, set[tuple[Any, ...]]]:
    """Each kind of finding, as a set, from rows such as a scraper would keep."""
    rows = pd.DataFrame(posts).reindex(columns=KEPT).assign(**{field: texts})
    with tempfile.TemporaryDirectory() as folder:
        graph = graphkit.build(rows, Path(folder, "graph"))
        topics = graph.table("Topic")
        tables = {"main error": topics[["id", "error_id"]], "outcome": topics[["id", "outcome"]]}
        tables |= {name: graph.table(name)[["source", "target"]] for name in EDGES}
    return {name: set(table.dropna().itertuples(index=False, name=None)) for name, table in tables.items()}


def main(dump: Path) -> None:
    posts = read_posts(dump)
    expected = findings(posts, "cooked", [post["cooked"] for post in posts])
    forms = {"plain text": ("content", [LexborHTMLParser(post["cooked"]).text() for post in posts])}
    if all("raw" in post for post in posts):
        forms["Markdown"] = ("raw", [post["raw"] for post in posts])
    for form, (field, texts) in forms.items():
        for name, found in findings(posts, field, texts).items():
            same = len(found & expected[name])
            print(
                f"{form}, {name}: {same:,} of {len(expected[name]):,} the same, {len(found) - same:,} others"
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
