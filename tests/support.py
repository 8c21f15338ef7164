"""Builders of small fictional forums, and the rule for parts that a machine may lack."""

import json
import os
import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SITE = "https://forum.example"
START = datetime(2024, 1, 1, tzinfo=UTC)


def missing(why):
    """Skip the test, or fail it in CI, where every real part must be there."""
    if os.environ.get("CI", "").lower() == "true":
        pytest.fail(why)
    pytest.skip(why)


def shared(relative):
    """A path under ../shared, which holds the real forums."""
    path = ROOT.parent / "shared" / relative
    if not path.exists():
        missing(f"../shared/{relative} is missing")
    return path


def chromium():
    """The path of a Chromium or Chrome to drive."""
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    return found or missing("Chromium is not on PATH")


def firefox():
    """The path of a Firefox to drive."""
    found = next(filter(None, map(shutil.which, ("firefox-esr", "firefox"))), None)
    return found or missing("Firefox is not on PATH")


def post(username, html, **fields):
    """A post for `topic`. Plain text is wrapped in a paragraph."""
    user_id = username and int.from_bytes(username.lower().encode()) % 999_983 + 1
    cooked = html if html.startswith("<") else f"<p>{html}</p>"
    return {"username": username, "user_id": user_id, "cooked": cooked, "post_type": 1, **fields}


def topic(topic_id, title, *posts, day=None, **fields):
    """A topic as Discourse serves it. It begins on day `day` (default: its id), with a post an hour."""
    begun = START + timedelta(days=topic_id if day is None else day)
    numbered = [
        {
            "id": topic_id * 100_000 + number,
            "topic_id": topic_id,
            "post_number": number,
            "created_at": (begun + timedelta(hours=number - 1)).strftime("%Y-%m-%dT%H:%M:%S.000Z"),
            **given,
        }
        for number, given in enumerate(posts, 1)
    ]
    return {
        "id": topic_id,
        "title": title,
        "slug": f"topic-{topic_id}",
        "created_at": numbered[0]["created_at"],
        "post_stream": {"posts": numbered, "stream": [p["id"] for p in numbered]},
        **fields,
    }


def posts_of(record):
    return record["post_stream"]["posts"]


def write_lines(path, topics):
    path.write_text("".join(json.dumps(t) + "\n" for t in topics), encoding="utf-8")
    return path


def build(folder, *topics, **options):
    """The graph of these topics, stored under `folder`."""
    import graphkit

    folder.mkdir(parents=True, exist_ok=True)
    dump = write_lines(folder / "topics.jsonl", topics)
    return graphkit.build(dump, graph=folder / "forum.graph", **{"base_url": SITE, **options})


def update(graph, *topics, **options):
    """The graph after an update with these topics, or with none."""
    import graphkit

    inputs = [write_lines(graph.path.with_name("newer.jsonl"), topics)] if topics else []
    return graphkit.update(inputs, graph.path, **options)


def stored_text(graph):
    """Every value in a graph folder, facts included."""
    import pyarrow.parquet as pq

    return "".join(str(pq.read_table(file).to_pylist()) for file in graph.path.rglob("*.parquet"))
