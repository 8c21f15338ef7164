"""Stock phrases of systems and protocols, which mean an error in any program that prints them."""

import re

from graphkit.text.errors.cues import Caseless, Cues, any_of, flatten

# From strerror and its cousins on Windows, in resolvers and in shells.
SYSTEM_PHRASES = (
    *("no such file or directory", "no such device", "no such process", "no such host", "not a directory"),
    *("permission denied", "operation not permitted", "access is denied", "access denied", "is a directory"),
    *("connection refused", "connection reset by peer", "connection timed out", "operation timed out"),
    *("network is unreachable", "no route to host", "host is down", "broken pipe", "input/output error"),
    *("name or service not known", "failure in name resolution", "could not resolve host", "i/o timeout"),
    *("no space left on device", "read-only file system", "too many open files", "disk quota exceeded"),
    *("cannot allocate memory", "device or resource busy", "resource temporarily unavailable", "file exists"),
    *("exec format error", "bad file descriptor", "argument list too long", "directory not empty"),
    *("cannot assign requested address", "invalid argument", "operation not supported", "bad interpreter"),
    *("cannot find the file specified", "cannot find the path specified", "context deadline exceeded"),
    *("signed by unknown authority", "certificate has expired", "no rule to make target", "core dumped"),
)
_HTTP = {
    "bad request": 400,
    "unauthorized": 401,
    "forbidden": 403,
    "not found": 404,
    "method not allowed": 405,
    "not acceptable": 406,
    "request timeout": 408,
    "request entity too large": 413,
    "payload too large": 413,
    "unsupported media type": 415,
    "unprocessable entity": 422,
    "too many requests": 429,
    "internal server error": 500,
    "not implemented": 501,
    "bad gateway": 502,
    "service unavailable": 503,
    "gateway timeout": 504,
}
STATUS_PHRASES = (*_HTTP, "gateway time")
_NEEDS_NO_NUMBER = "internal server error|bad gateway|gateway time-?out|request entity too large"

SYSTEM = Caseless(any_of("|".join(SYSTEM_PHRASES)))
_STATUS = re.compile(
    r"(?<![\w.])[45]\d\d\W{1,4}(?:(?:error|page|client error)\W{1,3})?"
    rf"({'|'.join(_HTTP)}|gateway time-out)|({_NEEDS_NO_NUMBER})",
    re.IGNORECASE,
)
# A vendor's number for an error, or its name in capitals.
_CODE_START = re.compile(r"[EOTPDS0](?:[A-Z][A-Z2]|x[8C])")  # far cheaper to look for
_CODE = re.compile(
    r"\b(?:(?:ORA|TNS|PLS|DPI|SP2)-\d{4,5}|(?:[A-Z]+_)*ERR(?:OR)?_[A-Z]{3,}_[A-Z_]+|0x[8C][0-9A-Fa-f]{7}"
    r"|E(?:CONN(?:REFUSED|RESET)|ACCES|NOENT|TIMEDOUT|NOTFOUND|HOSTUNREACH|NOSPC|PERM))\b"
)
_SYSTEM_CUES, _STATUS_CUES = Cues(SYSTEM_PHRASES), Cues(STATUS_PHRASES)


def stock_phrase(text: str) -> re.Match[str] | None:
    """The first HTTP status in a text, or else a system's phrase, or else a vendor's code."""
    flat = flatten(text)
    return (
        (_STATUS.search(text) if _STATUS_CUES.places(flat) else None)
        or (SYSTEM.search(text) if _SYSTEM_CUES.places(flat) else None)
        or (_CODE.search(text) if _CODE_START.search(text) else None)
    )


def stock_signature(text: str) -> str:
    """The signature of a text that is no more than an HTTP status or a code, or "".

    >>> stock_signature("504 Gateway Time-out"), stock_signature("net::ERR_CONNECTION_RESET")
    ('HTTP 504 Gateway Timeout', 'ERR_CONNECTION_RESET')
    """
    text = re.sub(r"(?i)^\W*(?:(?:https?(?:/[\d.]+)?|error|status|code|net)\W+)*|\W+$", "", text)
    if status := _STATUS.fullmatch(text):
        words = (status[1] or status[2]).lower().replace("-", "")
        return f"HTTP {_HTTP[words]} {words.title()}"
    return text if _CODE.fullmatch(text) else ""
