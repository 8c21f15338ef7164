"""A loopback HTTP server that records requests, and has a rate limit, a login and faults."""

import json
import re
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qs, unquote, urlsplit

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


class Server:
    """A subclass gives `page`. Tests change the attributes, and read `requests`."""

    def __init__(self, folder="", host="127.0.0.1", **settings):
        self.folder = folder
        self.key = None  # With one, the forum requires a login.
        self.limit = None  # Requests, and the seconds in which they may come.
        vars(self).update(settings)
        self.requests, self.refused, self._faults = [], 0, []
        self._server = ThreadingHTTPServer((host, 0), _Handler)
        self._server.owner = self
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
        return self.page(request)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        url = urlsplit(self.path)
        request = Request(unquote(url.path), parse_qs(url.query), dict(self.headers), time.monotonic())
        status, body, headers = self.server.owner.answer(request)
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
