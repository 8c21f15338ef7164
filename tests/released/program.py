"""A user's program, written for graphkit 0.1.0. It runs unchanged with every later release: never edit it."""

import csv
import json
import subprocess
import sys
from pathlib import Path

import graphkit
from graphkit.backends import neo4j
from graphkit.sample import SAMPLE

ERROR = "RuntimeError: CUDA error: device-side assert triggered"


def command(*arguments):
    done = subprocess.run([sys.executable, "-m", "graphkit", *arguments], capture_output=True, check=True)
    return done.stdout.decode()


def rows(*arguments):
    return json.loads(command(*arguments, "--format", "json"))


command("run", str(SAMPLE), "--workers", "1", "--strict")
assert Path("exports/index.html").stat().st_size > 0
stats = rows("stats")
accepted = [row for row in rows("solutions", "--limit", "0") if row["basis"] == "accepted"]
assert len(accepted) == stats["accepted_solutions"]
best = rows("resolvers", "--error", "out of memory", "--since", "2020", "--limit", "1")
assert [row["username"] for row in best] == ["vram_vole"]
assert rows("chains", "--topic", "109", "--to-solution")[0]["post_numbers"][-1] == 6
assert next(csv.DictReader(command("errors", "--format", "csv").splitlines()))["signature"] == (
    "CUDA out of memory"
)
Path("questions.jsonl").write_text(json.dumps({"id": 7, "title": "Help", "body": ERROR}) + "\n")
answer = rows("ask", "--batch", "questions.jsonl")[0]
assert answer["id"] == 7
assert 109 in [row["topic_id"] for row in answer["topics"]]

graph = graphkit.load("forum.graph")
assert graph.stats()["topics"] == stats["topics"]
assert set(graph.table("Topic")["status"].dropna()) == {"accepted", "inferred", "open", "unanswered"}
assert graph.resolvers(error="out of memory", since=2020, until=None)["username"][0] == "vram_vole"
assert len(graph.resolvers(category=None, tag=None, cluster=int(graph.clusters(True)["id"][0])))
assert len(graph.solutions(0)) > len(graph.solutions()) > len(accepted)
assert len(graph.chains(one_per_topic=True, limit=3)) == 3
assert graph.thread(109).set_index("post_number")["solution"][6] == "accepted"
assert graph.gaps()["detail"].notna().all()
assert graph.ask(ERROR, title="", username="nobody", limit=2).errors["signature"][0] in ERROR
assert len(graph.ask_many([{"id": 1, "body": ERROR}], limit=1)[0].experts) == 1
network = graph.to_networkx(text=False)
edges = network.out_edges("Topic:109", keys=True)
assert [network.nodes[post]["username"] for _, post, kind in edges if kind == "SOLVED_BY"] == ["index_ibex"]
assert graph.export("tables", "csv", anonymize=True).is_dir()
assert graph.export("one", topic=109).is_file()
assert "<iframe" in graph.draw(user="vram_vole")._repr_html_()
assert "error" in neo4j.queries()["resolvers-for-error"].defaults
try:
    graphkit.load("nowhere")
except graphkit.GraphkitError:
    print("finished")
