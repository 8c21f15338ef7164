import json

from tests.support import post, topic

FAST = 6_000_000


def question(topic_id, replies=1, text="It will not start", **fields):
    answers = (post("helper", f"Suggestion {n}") for n in range(replies))
    return topic(topic_id, f"Question {topic_id}", post("asker", text), *answers, **fields)


def questions(count, **fields):
    return [question(topic_id, **fields) for topic_id in range(1, count + 1)]


def saved(dump):
    """The downloaded topics by id, without the time of the download, which each must have."""
    topics = {int(file.stem): json.loads(file.read_bytes()) for file in (dump / "topics").iterdir()}
    assert all(saved.pop("fetched_at") for saved in topics.values())
    return topics


def read_lines(lines):
    return [json.loads(line) for line in lines]
