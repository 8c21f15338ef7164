"""Scores clusters, families and error signatures beside a simple baseline.

    python benchmarks/quality.py clusters|families FORUM.jsonl[.xz]
    python benchmarks/quality.py errors LINES.jsonl

Each line of LINES.jsonl has a `text` and its `kind`. `graphkit evaluate` measures outcomes, reply parents and
what `ask` suggests.
"""

from __future__ import annotations

import argparse
import html
import json
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from itertools import combinations
from pathlib import Path
from statistics import mean

import corpus
import networkx as nx
from corpus import Topic, posts
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.neighbors import kneighbors_graph

TROUBLE = re.compile(r"\b(error|exception|fail|fatal|traceback|crash)", re.I)

Results = Iterator[tuple[str, str, float]]  # Method, measure, and its value in one case.


def clusters(topics: list[Topic]) -> Results:
    """With the links of odd-numbered topics hidden, do their two ends share a cluster? Chance: any two."""
    shown, hidden = _hide_links(topics)
    with corpus.graph_of(shown, corpus.host(topics)) as graph:
        ours = graph.clusters(all=True)["topic_ids"]
    yield from _together("TF-IDF and Louvain", _louvain(topics, 4), hidden, topics)
    yield from _together("graphkit", ours, hidden, topics)


def families(topics: list[Topic]) -> Results:
    """The same for families, among the topics whose question speaks of an error, a failure or a crash."""
    shown, hidden = _hide_links(topics)
    with corpus.graph_of(shown, corpus.host(topics)) as graph:
        ours = graph.families()["topic_ids"]
    troubled = [topic for topic in topics if TROUBLE.search(_question_text(topic))]
    yield from _together("TF-IDF and Louvain", _louvain(troubled, len(troubled) / 60), hidden, troubled)
    yield from _together("graphkit", ours, hidden, troubled)


def _hide_links(topics: list[Topic]) -> tuple[list[Topic], set[tuple[int, int]]]:
    """The forum without the links of its odd-numbered topics, and the pairs that only those joined."""
    site, shown = corpus.host(topics), []
    for topic in topics:
        thread = topic["post_stream"]["posts"]
        unlinked = (post | {"cooked": corpus.unlinked(post["cooked"])} for post in thread)
        shown.append(corpus.with_posts(topic, unlinked if topic["id"] % 2 else thread))
    odd = ((t["id"], t["post_stream"]["posts"]) for t in topics if t["id"] % 2)
    hidden = {(source, i) for source, thread in odd for i in corpus.linked_topics(thread, site)}
    return shown, hidden - {
        (i, t["id"]) for t in shown for i in {t["id"], *corpus.linked_topics(posts(t), site)}
    }


def _louvain(topics: list[Topic], resolution: float) -> list[list[int]]:
    vectors = _tfidf().fit_transform(map(_question_text, topics))
    near = kneighbors_graph(vectors, 10, mode="distance", metric="cosine")
    near.data = 1 - near.data
    groups = nx.community.louvain_communities(nx.from_scipy_sparse_array(near), resolution=resolution, seed=0)
    return [[topics[row]["id"] for row in group] for group in groups]


def _together(
    method: str, groups: Iterable[list[int]], pairs: set[tuple[int, int]], among: list[Topic]
) -> Results:
    ids = {topic["id"] for topic in among}
    home = {topic: number for number, group in enumerate(groups) for topic in group if topic in ids}
    yield from ((method, "together", home.get(a, -1) == home.get(b)) for a, b in pairs if {a, b} <= ids)
    sizes = Counter(home.values()).values()
    yield method, "chance", sum(size * (size - 1) for size in sizes) / len(ids) / (len(ids) - 1)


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
    tasks = {task.__name__: task for task in (clusters, families, errors)}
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
        print(f"{method:20}{measure:10}{mean(cases):.4f}", f"({len(cases):,} cases)" * (len(cases) > 1))


if __name__ == "__main__":
    main()
