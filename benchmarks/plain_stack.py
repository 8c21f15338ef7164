"""The speed baseline: a forum's graph built the obvious way, with BeautifulSoup, NetworkX and scikit-learn.

    python benchmarks/plain_stack.py FORUM.jsonl

It does less than `graphkit build`: no merging, signatures, inferred parents, solutions or labels.
"""

import json
import pickle
import re
import sys
import tempfile
from pathlib import Path

import networkx as nx
from bs4 import BeautifulSoup
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.neighbors import kneighbors_graph


def main(dump: Path) -> None:
    graph, help_network, replies, documents = nx.MultiDiGraph(), nx.MultiDiGraph(), nx.DiGraph(), []
    with dump.open(encoding="utf-8") as lines:
        for topic in map(json.loads, lines):
            thread = topic["post_stream"]["posts"]
            graph.add_node(topic["id"], title=topic["title"])
            documents.append(topic["title"])
            for post in thread:
                key = (topic["id"], post["post_number"])
                documents[-1] += " " + add_post(graph, key, post)
                if post["post_number"] > 1:
                    parent = (topic["id"], post.get("reply_to_post_number") or 1)
                    graph.add_edge(key, parent, "REPLY_TO")
                    replies.add_edge(key, parent)
                    help_network.add_edge(str(thread[0]["username"]), str(post["username"]))

    ranks, chain = nx.pagerank(help_network), nx.dag_longest_path(replies)
    vectors = TfidfVectorizer(stop_words="english", sublinear_tf=True, min_df=2).fit_transform(documents)
    neighbours = kneighbors_graph(vectors, 10, mode="distance", metric="cosine")
    neighbours.data = 1 - neighbours.data
    clusters = nx.community.louvain_communities(nx.from_scipy_sparse_array(neighbours), resolution=4, seed=0)
    with tempfile.TemporaryFile() as file:
        pickle.dump(graph, file)
    print(f"{len(ranks)} people, a chain of {len(chain)}, {len(clusters)} clusters")


def add_post(graph: nx.MultiDiGraph, key: tuple[int, int], post: dict) -> str:
    """Add a post with its author, links and errors, and return its text."""
    soup = BeautifulSoup(post["cooked"], "html.parser")
    text = soup.get_text()
    graph.add_node(key, text=text, created_at=post["created_at"])
    graph.add_edge(f"@{post['username']}", key, "POSTED")
    graph.add_edge(key, key[0], "IN_TOPIC")
    for anchor in soup.find_all("a", href=True):
        graph.add_edge(key, str(anchor["href"]), "LINKS_TO")
    for line in re.findall(r"\b\w+Error: .*", text):
        graph.add_edge(key, re.sub(r"\d+", "N", line), "REPORTS")
    return text


if __name__ == "__main__":
    main(Path(sys.argv[1]))
