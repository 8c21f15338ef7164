"""Asks a forum for JSON: paced, retried, and with every refusal named."""

from __future__ import annotations

import ssl
import time
from collections.abc import Callable
from typing import NamedTuple, TypeVar

import httpx
import msgspec

from graphkit.exceptions import FetchFailed
from graphkit.sources.files.limits import MB, PAGE_BYTES
from graphkit.sources.live.access import Access, is_challenge, is_login_page
from graphkit.sources.live.pace import RATE, RATE_WITH_KEY, Pace, asked_wait
from graphkit.text import urls
from graphkit.text.safe import printable
from graphkit.version import __version__

USER_AGENT = f"graphkit/{__version__} (forum analysis tool; read-only)"
TRIES = 6
REDIRECTS = 5
LONGEST_WAIT = 900  # Seconds. Past this, the user is told to come back later.

Shape = TypeVar("Shape")


class Refused(FetchFailed):
    """The forum has no such page, or not for this reader."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


class Moved(Refused):
    """A topic's address leads to another page, as it does after a merge."""

    def __init__(self, status: int, topic_id: int | None) -> None:
        super().__init__(f"merged into topic {topic_id}" if topic_id else "moved to another page", status)
        self.topic_id = topic_id


class Unavailable(FetchFailed):
    """One page cannot be had. Others may still work."""


class Retry(Exception):
    """A temporary fault. A struct may raise it while it is decoded, for one that comes with HTTP 200."""

    def __init__(self, cause: str, wait: float = 0, *, limited: bool = False) -> None:
        super().__init__(cause)
        self.wait, self.limited = wait, limited


class _Answer(NamedTuple):
    url: httpx.URL
    status: int
    headers: httpx.Headers
    body: bytes


class Client:
    """One connection to one forum, one request at a time."""

    def __init__(
        self, base_url: str, rate: float | None, timeout: float, tell: Callable[[str], None]
    ) -> None:
        self.base_url = base_url
        self.requests = 0
        self._access = Access(base_url)
        self._pace = Pace(rate or (RATE_WITH_KEY if self._access.has_key else RATE))
        self._timeout, self._tell = timeout, tell
        self._answered_by: httpx.URL | None = None
        self._http = httpx.Client(
            headers={"User-Agent": USER_AGENT, "Accept": "application/json"}, timeout=timeout
        )

    def close(self) -> None:
        self._http.close()

    def check(self) -> None:
        """Raise unless a Discourse forum answers and lets us in. Adopts the address it redirects to."""
        try:
            self.get("/latest.json", _FrontPage, {"per_page": 1})
        except Refused as refusal:
            assert self._answered_by is not None
            if refusal.status == 403:
                raise self._access.login_wall(self._answered_by) from None
            raise self._not_discourse(f"/latest.json gave HTTP {refusal.status}") from None
        base_url, found, _ = str(self._answered_by).partition("/latest.json")
        if found:
            self.base_url = base_url

    def get(
        self, path: str, shape: type[Shape], params: dict[str, object] | None = None, cost: int = 1
    ) -> Shape:
        """The JSON at a path of the forum, as `shape`. The request counts as `cost` ordinary ones."""
        url = httpx.URL(self.base_url + path, params=params)
        failures = 0
        while True:
            try:
                return self._decode(self._follow(url, cost), shape)
            except Retry as fault:
                failures += 1
                self._recover(fault, failures, _plain(url))

    def _recover(self, fault: Retry, failures: int, page: str) -> None:
        said = f"{page}: {printable(self._access.hide(str(fault))[:200])}"
        if fault.wait > LONGEST_WAIT:
            raise FetchFailed(f"{said}. The forum asks for a pause of {fault.wait / 60:,.0f} minutes.")
        if failures == TRIES and fault.limited:
            raise FetchFailed(f"{said}, {TRIES} times in a row. Try later, with a lower --rate.")
        if failures == TRIES:
            raise Unavailable(f"{said}, {TRIES} times in a row.")
        if fault.limited:
            self._pace.slow_down()
        wait = max(fault.wait, self._pace.backoff(failures))
        self._tell(f"{said}; trying again in {wait:.0f} s.")
        time.sleep(wait)

    def _follow(self, url: httpx.URL, cost: int) -> _Answer:
        """Redirects are followed here, because httpx would carry `Api-Key` along to any host."""
        first = url
        for _ in range(REDIRECTS + 1):
            self._pace.wait(cost)
            answer, onward = self._send(url)
            if onward is None:
                self._answered_by = url
                return answer
            if is_login_page(onward):
                raise self._access.login_wall(url)
            _check_same_topic(answer, onward)
            url = onward
        raise Unavailable(f"{_plain(first)} redirects more than {REDIRECTS} times.")

    def _send(self, url: httpx.URL) -> tuple[_Answer, httpx.URL | None]:
        """One answer, and where it redirects to."""
        self.requests += 1
        deadline, body = time.monotonic() + 4 * self._timeout, bytearray()
        try:
            with self._http.stream("GET", url, headers=self._access.headers(url)) as response:
                for chunk in response.iter_bytes():
                    body += chunk
                    if len(body) > PAGE_BYTES:
                        raise Unavailable(f"{_plain(url)} is larger than {PAGE_BYTES // MB} MB.")
                    if time.monotonic() > deadline:
                        raise Retry("timed out")
        except httpx.TimeoutException:
            raise Retry("timed out") from None
        except (httpx.RequestError, httpx.InvalidURL, ssl.SSLError) as error:
            if isinstance(error, httpx.ConnectError) and self._answered_by is None:  # Likely a typing slip.
                raise FetchFailed(f"Cannot reach {url.netloc.decode()}: {error}") from None
            raise Retry(str(error).rstrip(".") or "the connection broke") from None
        answer = _Answer(url, response.status_code, response.headers, bytes(body))
        return answer, response.next_request.url if response.next_request else None

    def _decode(self, answer: _Answer, shape: type[Shape]) -> Shape:
        self._raise_for_status(answer)
        if "html" in answer.headers.get("content-type", ""):
            raise self._not_discourse(f"{_plain(answer.url)} is a web page, not JSON")
        try:
            return msgspec.json.decode(answer.body, type=shape)
        except (msgspec.ValidationError, RecursionError) as error:
            raise Unavailable(f"{_plain(answer.url)} is not what Discourse sends: {error}.") from None
        except ValueError:
            raise Retry("the JSON is cut off or damaged") from None

    def _raise_for_status(self, answer: _Answer) -> None:
        url, status, headers, body = answer
        site = url.netloc.decode()
        if is_challenge(headers, body):
            raise FetchFailed(
                f"{site} answers with a bot challenge, which only a browser can pass. "
                "Ask its admins to let graphkit through, or for an export."
            )
        if status == 429:
            raise Retry("too many requests (HTTP 429)", asked_wait(headers, body), limited=True)
        if status == 408 or status >= 500:
            raise Retry(f"HTTP {status}", asked_wait(headers, body))
        if status == 401:
            raise self._access.login_wall(url)
        if status == 403 and "json" not in headers.get("content-type", ""):
            raise FetchFailed(f"{site} blocks this address or program (HTTP 403). Ask its admins for access.")
        if status in (403, 404, 410):
            raise Refused(f"{_plain(url)}: HTTP {status}.", status)
        if status != 200:
            raise Unavailable(f"{_plain(url)}: HTTP {status}.")

    def _not_discourse(self, sign: str) -> Unavailable:
        return Unavailable(
            f"No Discourse forum answers at {self.base_url}: {sign}. "
            "Give the address of its front page, with any subfolder."
        )


class _FrontPage(msgspec.Struct):
    topic_list: dict[str, object]


def _check_same_topic(answer: _Answer, onward: httpx.URL) -> None:
    """A temporary redirect to something that is no topic, such as a notice of maintenance, is followed."""
    asked, offered = (urls.topic_id(url.path) for url in (answer.url, onward))
    if asked and offered != asked and (offered or answer.status in (301, 308)):
        raise Moved(answer.status, offered if onward.netloc == answer.url.netloc else None)


def _plain(url: httpx.URL) -> str:
    return str(url.copy_with(query=None, userinfo=b""))
