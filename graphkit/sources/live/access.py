"""The API key, the one site that may see it, and the walls that a forum can put up."""

from __future__ import annotations

import os
import re

import httpx

from graphkit.exceptions import FetchFailed

_KEY, _USERNAME = "DISCOURSE_API_KEY", "DISCOURSE_API_USERNAME"
_THIS_MACHINE = re.compile(r"localhost|::1|127(\.\d+){3}")
_LOGIN_PATH = re.compile(r"/(log-?in|sign[-_]?in|session/sso|authorize|auth/\w+)/?$", re.IGNORECASE)
_CHALLENGE_HEADERS = ("cf-mitigated", "x-amzn-waf-action")
_CHALLENGE_PAGE = re.compile(
    rb"<title>\s*(just a moment|attention required|ddos-guard)|anubis_challenge"
    rb"|checking your browser|verify (that )?you are (a )?human",
    re.IGNORECASE,
)


class Access:
    """The credentials in the environment, bound to the address that the user gave."""

    def __init__(self, base_url: str) -> None:
        self._home = httpx.URL(base_url)
        self._key = os.environ.get(_KEY, "").strip()
        self._username = os.environ.get(_USERNAME, "").strip()
        if not (re.fullmatch(r"[!-~]*", self._key) and self._username.isprintable()):
            raise FetchFailed(f"{_KEY} or {_USERNAME} holds a character that cannot be part of it.")
        if self._key and self._home.scheme == "http" and not _THIS_MACHINE.fullmatch(self._home.host):
            raise FetchFailed(f"{_KEY} is set, and http:// would send it unencrypted. Use https://.")

    @property
    def has_key(self) -> bool:
        return bool(self._key)

    def headers(self, url: httpx.URL) -> dict[bytes, bytes]:
        """The credentials to send: none, unless scheme, host and port are the ones that the user gave."""
        if not self._key or (url.scheme, url.netloc) != (self._home.scheme, self._home.netloc):
            return {}
        both = {"Api-Key": self._key, "Api-Username": self._username}
        return {name.encode(): value.encode() for name, value in both.items() if value}

    def hide(self, text: str) -> str:
        """Take the key out of text that a server wrote."""
        return text.replace(self._key, "[key]") if self._key else text

    def login_wall(self, url: httpx.URL) -> FetchFailed:
        """The error for a site that requires a login, with the remedy that applies."""
        site = url.netloc.decode()
        if self.headers(url):
            return FetchFailed(f"{site} refused the API key. Check {_KEY}, its scope, and {_USERNAME}.")
        if self._key:
            return FetchFailed(
                f"{site} is behind a login wall. The API key was not sent there, because that is not the "
                "address you gave. If the forum has moved, give its new address."
            )
        return FetchFailed(
            f"{site} is behind a login wall. Put an admin's API key in {_KEY} and {_USERNAME}."
        )


def is_login_page(url: httpx.URL) -> bool:
    return bool(_LOGIN_PATH.search(url.path))


def is_challenge(headers: httpx.Headers, body: bytes) -> bool:
    """Whether an answer is a test for browsers, from a service in front of the forum."""
    if any(name in headers for name in _CHALLENGE_HEADERS):
        return True
    return "html" in headers.get("content-type", "") and bool(_CHALLENGE_PAGE.search(body))
