"""Telling the forum's own notices from what people wrote, in formats that do not state a post's type.

Only the English wordings are known. In any language, most notices have no text at all.
"""

from __future__ import annotations

import re

_START = r"\s*+(?:<p>\s*+)?"
_END = r"\s*+(?:</p>\s*+)?"
_LINK = r"(?:<a [^<>]*>)?[^<>\n]{1,300}(?:</a>)?"
_EVENT = re.compile(
    _START + r"(?:This (?:topic|message) (?:was automatically (?:closed|opened)|is temporarily closed"
    r"|is now (?:closed|opened|pinned|unpinned|archived|unarchived|listed|unlisted|visible|invisible)"
    r"|is (?:now|no longer) a banner)\b[^<>\n]{1,300}"
    r"|(?:A post was|\d+ posts were|I moved (?:a post|\d+ posts)) (?:split |merged )?"
    rf"(?:in)?to an? (?:new|existing) (?:topic|message): {_LINK}"
    r"|Automatically bumped[^<>\n]{0,50})" + _END
)
_PLACEHOLDER = re.compile(
    _START + r"(?:\((?:post|topic) (?:deleted|withdrawn) by author[^<>\n]{0,100}\)"
    r"|This post was flagged by the community and is temporarily hidden\."
    r"|Post hidden by community flags\.?|Your post was flagged by the community\. Please [^\n]{1,200})" + _END
)


def is_event(cooked: str) -> bool:
    """Whether a reply only says that its topic was closed, pinned, split or the like.

    >>> is_event("<p>This topic was automatically closed 2 days after the last reply.</p>"), is_event(" ")
    (True, True)
    >>> is_event("<p>This topic is now closed.</p><p>Update the driver.</p>")
    False
    """
    return not cooked.strip() or bool(_EVENT.fullmatch(cooked))


def is_placeholder(cooked: str) -> bool:
    """Whether this is what the forum shows for a post that flags hid, or that its author withdrew."""
    return bool(_PLACEHOLDER.fullmatch(cooked))
