"""What the fix was: each post's remedy, and the remedies that recur in a family. See docs/fixes.md."""

from __future__ import annotations

import pandas as pd

from graphkit.analysis.fixes.stored import to_json
from graphkit.model.frames import post_blocks


def family_fixes(topics: pd.DataFrame, posts: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """`Post` with its `remedy`, `Fix` but for its totals, and `GIVES`."""
    about = topics[["fix_post_number", "family_id", "outcome_basis"]].take(posts["topic_row"])
    about = about.set_index(posts.index)
    fixes = posts[(posts["post_number"] == about["fix_post_number"]).fillna(False)]
    own = [[block for block in blocks if block.kind in ("prose", "code")] for blocks in post_blocks(fixes)]
    given = fixes[["id"]].join(about).dropna(subset="family_id")
    return {
        "Post": posts.assign(remedy=pd.Series(map(to_json, own), fixes.index, "str")),
        "Fix": given[["id", "family_id"]],
        "GIVES": given.assign(source=given["id"], target=given["id"], basis=given["outcome_basis"], weight=1),
    }
