"""Scores clusters and error signatures beside a simple baseline.

    python benchmarks/quality.py clusters FORUM.jsonl[.xz]
    python benchmarks/quality.py errors LINES.jsonl

Each line of LINES.jsonl has a `text` and its `kind`. `graphkit evaluate` measures outcomes, reply parents and
what `ask` suggests.
"""

from __future__ import annotations

import argparse
import html
import json
import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from itertools import combinations
from pathlib import Path
from statistics import mean

import corpus
import networkx as nx
from corpus import Topic, posts
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.neighbors import kneighbors_graph

Results = Iterator[tuple[str, str, float]]  # Method, measure, and its value in one case.


def clusters(topics: list[Topic]) -> Results:
    """With the links of odd-numbered topics hidden, do their two ends share a cluster? Chance: any two."""
    site, ids = corpus.host(topics), [topic["id"] for topic in topics]
    shown = []
    for topic in topics:
        thread = topic["post_stream"]["posts"]
        unlinked = (post | {"cooked": corpus.unlinked(post["cooked"])} for post in thread)
        shown.append(corpus.with_posts(topic, unlinked if topic["id"] % 2 else thread))
    known = set(ids)
    odd = ((t["id"], t["post_stream"]["posts"]) for t in topics if t["id"] % 2)
    hidden = {(source, i) for source, thread in odd for i in corpus.linked_topics(thread, site) & known}
    hidden -= {(i, t["id"]) for t in shown for i in {t["id"], *corpus.linked_topics(posts(t), site)}}

    near = kneighbors_graph(
        _tfidf().fit_transform(map(_question_text, topics)), 10, mode="distance", metric="cosine"
    )
    near.data = 1 - near.data
    louvain = nx.community.louvain_communities(nx.from_scipy_sparse_array(near), resolution=4, seed=0)
    with corpus.graph_of(shown, site) as graph:
        ours = graph.clusters(all=True)["topic_ids"]
    for method, groups in (
        ("TF-IDF and Louvain", [[ids[i] for i in group] for group in louvain]),
        ("graphkit", ours),
    ):
        home = {topic: number for number, group in enumerate(groups) for topic in group}
        yield from ((method, "together", home.get(a, -1) == home.get(b)) for a, b in hidden)
        yield (
            method,
            "chance",
            sum(len(group) * (len(group) - 1) for group in groups) / len(ids) / (len(ids) - 1),
        )


def errors(lines: list[dict[str, str]]) -> Results:
    """Each line is pasted into a topic of its own. Lines of one kind, and no others, share an error."""
    forum = []
    for number, line in enumerate(lines, 1):
        pasted = ("<pre>{}</pre>" if number % 2 else "<p>{}</p>").format(html.escape(line["text"]))
        post = {"id": number, "post_number": 1, "cooked": f"<p>It stops here:</p>{pasted}<p>Why?</p>"}
        forum.append({"id": number, "title": f"Topic {number}", "post_stream": {"posts": [post]}})
    with corpus.graph_of(forum) as graph:
        ours = {pair for group in graph.errors()["topic_ids"] for pair in combinations(group, 2)}
    right = _pairs({n: line["kind"] for n, line in enumerate(lines, 1)})
    masked = _pairs({n: re.sub(r"\S*[/\\]\S*|\d+", "*", line["text"]) for n, line in enumerate(lines, 1)})
    for method, joined in (("masked exact match", masked), ("graphkit", ours)):
        yield method, "precision", len(joined & right) / max(len(joined), 1)
        yield method, "F1", 2 * len(joined & right) / (len(joined) + len(right))


def _tfidf() -> TfidfVectorizer:
    return TfidfVectorizer(stop_words="english", sublinear_tf=True, min_df=2)


def _question_text(topic: Topic) -> str:
    prose = re.sub(r"<[^>]+>", " ", corpus.unlinked(posts(topic)[0]["cooked"]))
    return " ".join([topic["title"]] * 3 + [html.unescape(prose)])


def _pairs(kinds: Mapping[int, Hashable]) -> set[tuple[int, int]]:
    return {(a, b) for a, b in combinations(kinds, 2) if kinds[a] == kinds[b]}


def main() -> None:
    tasks = {task.__name__: task for task in (clusters, errors)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("task", choices=tasks)
    parser.add_argument("file", type=Path)
    given = parser.parse_args()
    if given.task == "errors":
        data = [json.loads(line) for line in given.file.read_bytes().splitlines()]
    else:
        data = corpus.read(given.file)
    values = defaultdict(list)
    for method, measure, value in tasks[given.task](data):
        values[method, measure].append(float(value))
    for (method, measure), cases in values.items():
        print(f"{method:20}{measure:10}{mean(cases):.3f}", f"({len(cases):,} cases)" * (len(cases) > 1))


if __name__ == "__main__":
    main()
