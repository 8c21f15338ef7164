"""The parts of a typical support thread, for tests of how threads are read."""

from tests.support import post, topic

QUESTION = "When I export a table to a file, the program stops with an error. How can I fix this?"
ADVICE = post("bo", "You should set the cache folder to a disk with free space. The export needs room there.")
REQUEST = post("bo", "Could you please share the full log? Which version are you using?")


def asker(text):
    return post("ada", text)


def thread(topic_id, *replies, title="Export fails with an error", question=QUESTION):
    return topic(topic_id, title, asker(question), *replies)
