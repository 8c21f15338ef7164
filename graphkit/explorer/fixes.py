"""The rows of `graphkit fixes`, and the families and errors under which the page shows each."""

from __future__ import annotations

from typing import Any

import pandas as pd

from graphkit.explorer.forum_frames import KINDS, ForumFrames
from graphkit.explorer.scope import Scope
from graphkit.reports.fix_words import HOW_KNOWN
from graphkit.reports.fixes import fixes

_OF_A_FIX = ("id", "family_id", "blocks", "confirmed", "offered", *KINDS, "stated", "linked", "corrected")
_OF_A_POST = ("topic_id", "title", "post_number", "username", "url", "basis")


def fixes_parcel(forum: ForumFrames, scope: Scope) -> list[dict[str, Any]]:
    """The fixes of the page's families and errors, best supported first.

    A fix counts for an error if a topic that it is given in has that as its main error, and the error names
    a cause. An error that a topic merely mentions may be another problem.
    """
    if not forum.tables.manifest.has_outcomes:
        return []
    causes = scope.groups["error"].query("not generic")["id"]
    main_errors = forum.topics[forum.topics["error_id"].isin(causes)].set_index("id")["error_id"].to_dict()
    families, held = set(scope.groups["family"]["id"]), []
    for fix in fixes(forum.tables).to_dict("records"):
        errors = sorted(
            {main_errors[post["topic_id"]] for post in fix["posts"] if post["topic_id"] in main_errors}
        )
        if errors or fix["family_id"] in families:
            held.append(_shown(fix) | {"errors": errors})
    return held


def _shown(fix: dict[Any, Any]) -> dict[str, Any]:
    return {
        **{name: fix[name] for name in _OF_A_FIX},
        "kind": None if pd.isna(fix["kind"]) else fix["kind"],
        "posts": [
            {name: post[name] for name in _OF_A_POST} | {"how_known": HOW_KNOWN[post["basis"]]}
            for post in fix["posts"]
        ],
    }
