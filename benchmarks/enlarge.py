"""Multiplies a forum, for runs at scale.

    python benchmarks/enlarge.py FORUM.jsonl[.xz] COPIES [--array] > big.json

Each copy has its own ids, links and askers, and a tenth of its longer words are its own, so that the
vocabulary grows as a real one does. The 200 busiest people take part in every copy.
"""

from __future__ import annotations

import argparse
import json
import re
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import corpus

_TOPIC_ID = re.compile(rf'{corpus.TOPIC_HREF.pattern}|data-topic="(?P<quoted>\d+)')
_LONG_WORD = re.compile(r"(?<= )[a-z]{6,}(?= )")


def copy_of(
    topics: list[corpus.Topic], number: int, shift: int, regulars: set[int]
) -> Iterator[corpus.Topic]:
    def moved(link: re.Match[str]) -> str:
        old = link["id"] or link["quoted"]
        return link[0].removesuffix(old) + str(int(old) + shift)

    def varied(word: re.Match[str]) -> str:
        return f"{word[0]}x{number}" if number and zlib.crc32(word[0].encode(), number) % 10 == 0 else word[0]

    for topic in topics:
        thread = []
        for post in corpus.posts(topic):
            cooked = _LONG_WORD.sub(varied, _TOPIC_ID.sub(moved, post["cooked"]))
            changes = {"id": post["id"] + shift, "topic_id": topic["id"] + shift, "cooked": cooked}
            if number and (post["user_id"] or 0) > 0 and post["user_id"] not in regulars:
                changes |= {"user_id": post["user_id"] + shift, "username": f"{post['username']}_{number}"}
            thread.append(post | changes)
        yield corpus.with_posts(topic, thread) | {"id": topic["id"] + shift}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("file", type=Path)
    parser.add_argument("copies", type=int)
    parser.add_argument("--array", action="store_true", help="write one indented JSON array, not JSON Lines")
    given = parser.parse_args()
    topics = corpus.read(given.file)
    authors = Counter(post["user_id"] for topic in topics for post in corpus.posts(topic))
    regulars = {user for user, _ in authors.most_common(200)}
    stride = 1 + max(
        max(topic["id"], post["id"], post["user_id"] or 0) for topic in topics for post in corpus.posts(topic)
    )
    copies = (topic for n in range(given.copies) for topic in copy_of(topics, n, n * stride, regulars))
    for place, topic in enumerate(copies):
        print(("," if place else "[") + json.dumps(topic, indent=2) if given.array else json.dumps(topic))
    if given.array:
        print("]")


if __name__ == "__main__":
    main()
