"""A small fictional forum, and ways to read saved forms of it without building a graph."""

import copy
import csv
import io
import json
import tarfile
import zipfile
from typing import NamedTuple

import msgspec

from graphkit import sources
from tests.support import post, topic

_FORUM = [
    topic(
        1,
        "Fan “screams” at idle",
        post("ada", '<p>It says "hot"; café, 5 €.</p>\n<pre><code>a,b\n\n{"x": [1]}\\</code></pre>'),
        post("bo", "Clean it.", accepted_answer=True),
        post("ada", "Thanks!", reply_to_post_number=2),
    ),
    topic(14, "No device found", post("cy", "Nothing is listed."), post(None, "Try }, { or ] here.")),
    topic(40, "Slow copies", post("bo", "Why so slow?")),
]


def forum():
    return copy.deepcopy(_FORUM)


def rows():
    """The forum as a table of posts."""
    blank = {"reply_to_post_number": None, "accepted_answer": False}
    return [
        dict(sorted({**blank, **p, "topic_title": t["title"]}.items(), key=lambda pair: pair[0] != "id"))
        for t in forum()
        for p in t["post_stream"]["posts"]
    ]


def lines(values):
    return "".join(json.dumps(value, ensure_ascii=False) + "\n" for value in values)


def table(posts, **dialect):
    out = io.StringIO()
    writer = csv.DictWriter(out, list(posts[0]), **{"lineterminator": "\n", **dialect})
    writer.writeheader()
    writer.writerows(posts)
    return out.getvalue()


def tar(files, compression=""):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode=f"w:{compression}") as archive:
        for name, data in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return out.getvalue()


def zipped(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return out.getvalue()


def save(folder, name, content):
    """Write bytes or text as they are, and anything else as JSON."""
    if not isinstance(content, bytes | str):
        content = json.dumps(content)
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


class Read(NamedTuple):
    topics: list
    summary: sources.InputSummary

    @property
    def ids(self):
        return sorted({t.id for t in self.topics if t.posts})

    @property
    def posts(self):
        """Each post beside its topic's id and title, as any format can carry them."""
        titles = {t.id: t.title for t in self.topics if t.title}
        return {
            (t.id, p.post_number): (
                titles.get(t.id),
                msgspec.structs.replace(p, cooked=p.cooked.replace("\r", ""), accepted=bool(p.accepted)),
            )
            for t in self.topics
            for p in t.posts
        }

    @property
    def warning(self):
        (only,) = self.summary.warnings
        return only


def read(*inputs):
    decoded = [sources.decode(piece) for piece in sources.pieces(inputs, lambda size: None)]
    return Read([t for d in decoded for t in d.topics], sources.summarise(d.log for d in decoded))
