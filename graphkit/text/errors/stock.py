"""Stock phrases of systems and protocols, which mean an error in any program that prints them."""

import re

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
_NEEDS_NO_NUMBER = "internal server error|bad gateway|gateway time-?out|request entity too large"

SYSTEM = re.compile(rf"\b(?:{'|'.join(SYSTEM_PHRASES)})\b", re.IGNORECASE)
HTTP = re.compile(
    r"(?<![\w.])[45]\d\d\W{1,4}(?:(?:error|page|client error)\W{1,3})?"
    rf"({'|'.join(_HTTP)}|gateway time-out)|({_NEEDS_NO_NUMBER})",
    re.IGNORECASE,
)
#: A vendor's number for an error, or its name in capitals.
CODE = re.compile(
    r"\b(?:(?:ORA|TNS|PLS|DPI|SP2)-\d{4,5}|(?:[A-Z]+_)*ERR(?:OR)?_[A-Z]{3,}_[A-Z_]+|0x[8C][0-9A-Fa-f]{7}"
    r"|E(?:CONN(?:REFUSED|RESET)|ACCES|NOENT|TIMEDOUT|NOTFOUND|HOSTUNREACH|NOSPC|PERM))\b"
)


def stock_signature(text: str) -> str:
    """The signature of a text that is no more than an HTTP status or a code, or "".

    >>> stock_signature("504 Gateway Time-out"), stock_signature("net::ERR_CONNECTION_RESET")
    ('HTTP 504 Gateway Timeout', 'ERR_CONNECTION_RESET')
    """
    text = re.sub(r"(?i)^\W*(?:(?:https?(?:/[\d.]+)?|error|status|code|net)\W+)*|\W+$", "", text)
    if status := HTTP.fullmatch(text):
        words = (status[1] or status[2]).lower().replace("-", "")
        return f"HTTP {_HTTP[words]} {words.title()}"
    return text if CODE.fullmatch(text) else ""
