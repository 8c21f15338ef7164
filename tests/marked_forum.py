"""A fictional forum for the tests of `evaluate` and `review`, in which every right answer is known."""

import shutil

import graphkit
from tests.support import SITE, post, topic

SUBJECTS = ("kettle", "lantern", "piano", "compass")
FIX = "Try setting the {} timeout to 30 in the settings file, then restart it."


def link(topic_id, words="this topic"):
    return f'<a href="{SITE}/t/topic-{topic_id}/{topic_id}">{words}</a>'


def solved(topic_id, subject, *, mark=3, title="The {} crashes on start", **fields):
    """Post 3 is plainly the fix, whichever post is marked."""
    posts = [
        post("ada", f"My {subject} crashes when the {subject} driver loads. How can I fix it?"),
        post("cy", "Which version do you have?"),
        post("bo", FIX.format(subject), like_count=7),
        post("ada", "Thanks, that fixed it! It works now.", reply_to_post_number=3),
    ]
    marked = [each | {"accepted_answer": number == mark} for number, each in enumerate(posts, 1)]
    return topic(topic_id, title.format(subject), *marked, **fields)


def repeated(topic_id, subject, linked):
    """The same trouble again, with a reply that links to an earlier topic."""
    return topic(
        topic_id,
        f"Crash of the {subject} driver",
        post("dee", f"The {subject} crashes on start, when its driver loads. Any idea?"),
        post("bo", f"<p>You need to change the timeout, see {link(linked)}.</p>", accepted_answer=True),
    )


def topics():
    """1 to 4 are marked, 5 is titled solved, 6 and 7 link to 1 and 2, 8 links astray, and 9 is long."""
    chatter = [post("bo" if n % 2 else "eve", f"Remark number {n + 2} on the oven.") for n in range(24)]
    return [
        *(solved(number, subject) for number, subject in enumerate(SUBJECTS[:3], 1)),
        solved(4, "compass", mark=2),
        topic(5, "[SOLVED] The anvil fails", post("eve", "My anvil fails with an error. How can I fix it?")),
        repeated(6, "kettle", 1),
        repeated(7, "lantern", 2),
        repeated(8, "piano", 5),
        topic(
            9, "The oven fails", post("eve", "<pre>" + "log line\n" * 200 + "</pre>"), *chatter, tags=["oven"]
        ),
    ]


def copy_of(graph, folder):
    return graphkit.load(shutil.copytree(graph.path, folder / "forum.graph"))


def write_corrections(graph, *lines):
    (graph.path / "corrections.txt").write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


def reviews_in(graph):
    file = graph.path / "corrections.txt"
    lines = file.read_text(encoding="utf-8").splitlines() if file.exists() else []
    return [line for line in lines if " review " in line]
