"""Scores graphkit's answers beside a simple baseline, on what a forum's members really did.

    python benchmarks/quality.py related|experts|solutions|parents|clusters FORUM.jsonl[.xz]
    python benchmarks/quality.py errors LINES.jsonl

Each line of LINES.jsonl has a `text` and its `kind`. docs/methods.md describes each task.
"""

from __future__ import annotations

import argparse
import html
import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from datetime import datetime
from itertools import combinations
from pathlib import Path
from statistics import mean
from typing import Any

import corpus
import networkx as nx
import numpy as np
from corpus import Topic, answers, posts
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.neighbors import kneighbors_graph

from graphkit.reports.ask import Answer

WINDOWS = 8

Results = Iterator[tuple[str, str, float]]  # Method, measure, and its value in one case.


def related(topics: list[Topic]) -> Results:
    """From the question alone, find an older topic that its repliers went on to link."""
    site = corpus.host(topics)
    for past, cases in _replay(topics, lambda topic: corpus.linked_topics(posts(topic)[1:], site)):
        ids, words = np.array([topic["id"] for topic in past]), _tfidf()
        known = words.fit_transform(map(_question_text, past))
        for topic, right, answer in cases:
            if right.intersection(ids.tolist()):
                similarity = (known @ words.transform([_question_text(topic)]).T).toarray().ravel()
                yield "TF-IDF", "MRR@10", _reciprocal_rank(ids[np.argsort(-similarity)[:10]], right)
                yield "graphkit", "MRR@10", _reciprocal_rank(answer.topics["topic_id"], right)


def experts(topics: list[Topic]) -> Results:
    """From the question alone, name who solved it or, on a forum without marks, who answered first."""
    has_marks = any(post.get("accepted_answer") for topic in topics for post in answers(topic))

    def solvers(topic: Topic) -> set[str]:
        accepted = [post for post in answers(topic) if post.get("accepted_answer")]
        return {post["username"] for post in (accepted if has_marks else answers(topic)[:1])}

    for past, cases in _replay(topics, solvers):
        now = datetime.fromisoformat(cases[0][0]["created_at"])
        busy: Counter[str] = Counter()
        for post in (post for topic in past for post in answers(topic)):
            busy[post["username"]] += 0.5 ** ((now - datetime.fromisoformat(post["created_at"])).days / 60)
        for topic, right, answer in cases:
            others = [name for name, _ in busy.most_common(11) if name != posts(topic)[0]["username"]]
            yield "recent replies", "MRR@10", _reciprocal_rank(others[:10], right)
            yield "graphkit", "MRR@10", _reciprocal_rank(answer.experts["username"], right)


def solutions(topics: list[Topic]) -> Results:
    """With its mark hidden, pick the accepted post among three or more replies."""
    cases = [
        t for t in _later(topics) if len(posts(t)) > 3 and any(p.get("accepted_answer") for p in posts(t))
    ]
    for fold in (cases[::2], cases[1::2]):
        hidden = {topic["id"] for topic in fold}
        with corpus.graph_of(corpus.with_posts(t, posts(t), t["id"] not in hidden) for t in topics) as graph:
            picked = dict(graph.solutions(0)[["topic_id", "post_number"]].to_numpy())
        for topic in fold:
            replies = posts(topic)[1:]
            right = {post["post_number"] for post in replies if post.get("accepted_answer")}
            yield "most liked", "accuracy", max(replies, key=_likes)["post_number"] in right
            yield "graphkit", "accuracy", picked[topic["id"]] in right


def parents(topics: list[Topic]) -> Results:
    """With every stated reply target hidden, find each again."""
    blind = (corpus.with_posts(t, (p | {"reply_to_post_number": None} for p in posts(t))) for t in topics)
    with corpus.graph_of(blind) as graph:
        found = dict(graph.tables.frame("Post", ["id", "parent_number"]).to_numpy())
    for thread in map(posts, topics):
        numbers = [post["post_number"] for post in thread]
        for place, post in enumerate(thread):
            if (target := post.get("reply_to_post_number")) in numbers[:place]:
                yield "previous post", "accuracy", numbers[place - 1] == target
                yield "graphkit", "accuracy", found[post["id"]] == target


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


def _later(topics: list[Topic]) -> list[Topic]:
    """All but the first 30%, which only serve as history."""
    start = topics[len(topics) * 3 // 10]["created_at"]
    return [topic for topic in topics if topic["created_at"] >= start]


def _replay(
    topics: list[Topic], truth: Callable[[Topic], set[Any]]
) -> Iterator[tuple[list[Topic], list[tuple[Topic, set[Any], Answer]]]]:
    """For each window of questions: the forum before it, and each question's truth and answer."""
    asked, site = [topic for topic in _later(topics) if truth(topic)], corpus.host(topics)
    size = -(-len(asked) // WINDOWS)
    for window in (asked[start : start + size] for start in range(0, len(asked), size)):
        past = corpus.before(topics, window[0]["created_at"])
        firsts = [(topic["title"], posts(topic)[0]) for topic in window]
        questions = [
            {"title": title, "body": corpus.unlinked(post["cooked"]), "username": post["username"]}
            for title, post in firsts
        ]
        with corpus.graph_of(past, site) as graph:
            found = graph.ask_many(questions, limit=10)
        yield past, list(zip(window, map(truth, window), found, strict=True))


def _tfidf() -> TfidfVectorizer:
    return TfidfVectorizer(stop_words="english", sublinear_tf=True, min_df=2)


def _question_text(topic: Topic) -> str:
    prose = re.sub(r"<[^>]+>", " ", corpus.unlinked(posts(topic)[0]["cooked"]))
    return " ".join([topic["title"]] * 3 + [html.unescape(prose)])


def _reciprocal_rank(ranked: Any, right: set[Any]) -> float:
    return next((1 / place for place, item in enumerate(ranked, 1) if item in right), 0)


def _likes(post: dict[str, Any]) -> int:
    return sum(action.get("count", 0) for action in post.get("actions_summary", []) if action["id"] == 2)


def _pairs(kinds: Mapping[int, Hashable]) -> set[tuple[int, int]]:
    return {(a, b) for a, b in combinations(kinds, 2) if kinds[a] == kinds[b]}


def main() -> None:
    tasks = {task.__name__: task for task in (related, experts, solutions, parents, clusters, errors)}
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
