"""A stand-in for Discourse on the loopback interface: its lists, search, chunks, limits and faults."""

import json
import re
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qs, unquote, urlencode, urlsplit

HTML = {"Content-Type": "text/html; charset=utf-8"}
TEXT = {"Content-Type": "text/plain"}


class Request(NamedTuple):
    path: str
    query: dict
    headers: dict
    time: float

    def get(self, name, default=None):
        return self.query.get(name, [default])[0]


class Reply(NamedTuple):
    status: int = 200
    body: object = b""  # JSON, unless it is bytes.
    headers: dict = {}  # noqa: RUF012


NOT_FOUND = Reply(404, {"errors": ["No such page."], "error_type": "not_found"})
FORBIDDEN = Reply(403, {"errors": ["Not allowed."], "error_type": "invalid_access"})
HANG_UP = Reply(0)


def redirect(url):
    return Reply(301, headers={"Location": url})


def posts_of(topic):
    return topic["post_stream"]["posts"]


def tags_of(topic):
    return [tag["name"] if isinstance(tag, dict) else tag for tag in topic.get("tags") or []]


class Forum:
    """Serves `topics`. Tests change its attributes, and read `requests`."""

    def __init__(self, topics, categories=None, folder="", host="127.0.0.1", **settings):
        self.topics = {topic["id"]: topic for topic in topics}
        names = {t["category_id"]: t.get("category_name") for t in topics if "category_id" in t}
        self.categories = categories or [
            {"id": i, "name": name or f"Area {i}", "slug": f"area-{i}"} for i, name in names.items()
        ]
        self.folder = folder
        self.most_per_page = 100
        self.search_page = 50
        self.most_posts = 1000  # In an answer to post_ids[].
        self.mega_from = 10_000
        self.lazy_categories = False
        self.unlisted = set()
        self.key = None  # With one, the forum requires a login.
        self.limit = None  # Requests, and the seconds in which they may come.
        vars(self).update(settings)
        self.requests, self.refused, self._faults = [], 0, []
        self._server = ThreadingHTTPServer((host, 0), _Handler)
        self._server.forum = self
        self.url = f"http://{host}:{self._server.server_port}{folder}"
        threading.Thread(target=self._server.serve_forever, args=(0.005,), daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def fault(self, pattern, *replies):
        """Answer the next matching requests with these. A function may act, and return a reply or None."""
        self._faults.append((re.compile(pattern), list(replies)))

    def asked(self, pattern):
        return [request for request in self.requests if re.fullmatch(pattern, request.path)]

    def downloads(self):
        """The ids of the topics asked for since the last call."""
        ids = [int(request.path[3:-5]) for request in self.asked(r"/t/\d+\.json")]
        self.requests.clear()
        return ids

    def answer(self, request):
        if not request.path.startswith(self.folder + "/"):
            return Reply(404, b"<h1>Not here</h1>", HTML)
        request = request._replace(path=request.path.removeprefix(self.folder))
        self.requests.append(request)
        for pattern, replies in self._faults:
            if replies and pattern.fullmatch(request.path):
                reply = replies.pop(0)
                if reply := reply(request) if callable(reply) else reply:
                    return reply
        if self.limit and sum(request.time - r.time < self.limit[1] for r in self.requests) > self.limit[0]:
            self.refused += 1
            return Reply(429, b"Slow down.", {**TEXT, "Retry-After": str(self.limit[1])})
        if self.key and request.headers.get("Api-Key") != self.key:
            return Reply(403, {"errors": ["Log in first."], "error_type": "not_logged_in"})
        for pattern, view in (
            (r"/site", self._site),
            (r"/categories", self._index),
            (r"/c/(\d+)/show", self._category),
            (r"/latest", self._list),
            (r"/c/.+/(?P<category>\d+)", self._list),
            (r"/tag/(?P<tag>[^/]+)", self._list),
            (r"/tags/c/.+/(?P<category>\d+)/(?P<tag>[^/]+)", self._list),
            (r"/search", self._search),
            (r"/t/(\d+)", self._topic),
            (r"/t/(\d+)/posts", self._posts),
        ):
            if found := re.fullmatch(pattern + r"\.json", request.path):
                named = found.groupdict()
                body = view(request, **named) if named else view(request, *map(int, found.groups()))
                return Reply(200, body) if body else NOT_FOUND
        return NOT_FOUND

    def _site(self, request):
        return {"lazy_load_categories": True} if self.lazy_categories else {"categories": self.categories}

    def _index(self, request):
        """One top category a page, with only the first of its subcategories."""
        page = int(request.get("page", 1))
        tops = [c for c in self.categories if not c.get("parent_category_id")][page - 1 : page]
        rows = [{**top, "subcategory_list": self._children(top["id"])[:1]} for top in tops]
        return {"category_list": {"categories": rows}}

    def _category(self, request, category_id):
        return next(({"category": c} for c in self.categories if c["id"] == category_id), None)

    def _children(self, category_id):
        return [c for c in self.categories if c.get("parent_category_id") == category_id]

    def _visible(self, category, tag):
        scope = category and {int(category), *(c["id"] for c in self._children(int(category)))}
        return [
            topic
            for topic in self.topics.values()
            if topic["id"] not in self.unlisted
            and (not scope or topic.get("category_id") in scope)
            and (not tag or tag in tags_of(topic))
        ]

    def _list(self, request, category=None, tag=None):
        if tag and not self._visible(None, tag):
            return None
        muted = {c["id"] for c in self.categories if c.get("notification_level") == 0} - {int(category or 0)}
        topics = [topic for topic in self._visible(category, tag) if topic.get("category_id") not in muted]
        by_start = request.get("order") == "created"
        topics.sort(key=lambda t: (t if by_start else posts_of(t)[-1])["created_at"], reverse=True)
        page, size = int(request.get("page", 0)), min(int(request.get("per_page", 30)), self.most_per_page)
        listed = {"topics": [_entry(topic) for topic in topics[page * size : (page + 1) * size]]}
        if len(listed["topics"]) == size:
            query = urlencode({**request.query, "page": page + 1}, doseq=True)
            listed["more_topics_url"] = f"{self.folder}{request.path.removesuffix('.json')}?{query}"
        return {"topic_list": listed}

    def _search(self, request):
        words = request.get("q").lower().split()
        filters = dict(word.split(":") for word in words if ":" in word)
        hits = []
        for topic in self._visible(filters.get("category"), filters.get("tags")):
            times = [
                post["created_at"]
                for post in posts_of(topic)
                if all(word in post["cooked"].lower() for word in words if ":" not in word)
                and filters.get("after", "") < post["created_at"] < filters.get("before", "9")
            ]
            if times:
                hits.append((max(times), topic))
        if filters.get("order") == "latest":
            hits.sort(key=lambda hit: hit[0], reverse=True)
        page = int(request.get("page", 1))
        start = (page - 1 if page <= 10 else 0) * self.search_page
        shown = hits[start : start + self.search_page]
        return {
            "posts": [{"topic_id": topic["id"], "created_at": when} for when, topic in shown],
            "topics": [{k: v for k, v in _entry(topic).items() if k != "like_count"} for _, topic in shown],
            "grouped_search_result": {"more_full_page_results": len(hits) > start + len(shown) or None},
        }

    def _topic(self, request, topic_id):
        if topic := self.topics.get(topic_id):
            posts = posts_of(topic)
            mega = {"isMegaTopic": True, "lastId": posts[-1]["id"]}
            rest = mega if len(posts) >= self.mega_from else {"stream": [post["id"] for post in posts]}
            fields = {name: value for name, value in topic.items() if name != "category_name"}
            return {**fields, "post_stream": {"posts": posts[:20], **rest}}
        return None

    def _posts(self, request, topic_id):
        posts = posts_of(self.topics[topic_id])
        if ids := request.query.get("post_ids[]"):
            chosen = [post for post in posts if str(post["id"]) in ids][: self.most_posts]
        else:
            assert request.get("asc") == "true"
            after = int(request.get("post_number"))
            chosen = [post for post in posts if post["post_number"] > after][:20]
        return {"id": topic_id, "post_stream": {"posts": chosen}}


def _entry(topic):
    posts = posts_of(topic)
    return {
        **{name: topic.get(name) for name in ("id", "title", "created_at", "category_id", "tags", "closed")},
        "views": topic.get("views"),
        "like_count": topic.get("like_count", 0),
        "posts_count": len(posts),
        "bumped_at": posts[-1]["created_at"],
        "has_accepted_answer": any(post.get("accepted_answer") for post in posts),
    }


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        url = urlsplit(self.path)
        request = Request(unquote(url.path), parse_qs(url.query), dict(self.headers), time.monotonic())
        status, body, headers = self.server.forum.answer(request)
        self.close_connection = not status or "Content-Length" in headers
        if not status:
            return
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        with suppress(ConnectionError):  # The client may have given up.
            self.send_response(status)
            usual = {"Content-Type": "application/json", "Content-Length": len(body)}
            for name, value in (usual | headers).items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *arguments):
        pass
