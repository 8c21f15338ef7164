"""What a set of topics adds up to: their outcomes, their waits and their people.

Each function takes `cases`: a row for each topic in each `cell`, which is a row of the result.
"""

from __future__ import annotations

import pandas as pd

from graphkit.analysis.groups import fixed_before, outcome_counts, with_shares
from graphkit.analysis.statistics.concentration import absence_factors
from graphkit.analysis.statistics.shares import share_interval
from graphkit.analysis.statistics.survival import median_waits
from graphkit.model.frames import hours_between
from graphkit.model.schema import RESOLVED
from graphkit.model.tables import Tables

UNRESOLVED = ("waiting", "open", "unanswered")
# For each wait, the share that says how often it ends in good time, and the hours that this allows.
DEADLINES = {"first_reply": ("replied_in_day", 24), "fix": ("resolved_in_week", 7 * 24)}


def topic_cases(tables: Tables, members: pd.DataFrame, last_post: pd.Timestamp) -> pd.DataFrame:
    """The `members` with what is measured of their topics.

    A fix that was written before an error came up does not resolve that error, which stays open.
    """
    wanted = ["id", "created_at", "asker_id", "status", "outcome", "fix_post_number"]
    topics = tables.frame("Topic", [*wanted, "hours_to_first_reply", "hours_to_fix"])
    cases = members.merge(topics.rename(columns={"id": "topic_id"}), on="topic_id")
    replied_in = tables.frame("ANSWERED", ["target"])["target"]
    cases["has_first_reply"] = (
        cases["hours_to_first_reply"].notna()
        | cases["topic_id"].isin(replied_in)
        | (cases["status"] == "open")
    )
    cases.loc[fixed_before(cases) & cases["outcome"].notna(), ["status", "outcome"]] = "open"
    return cases.assign(
        has_fix=cases["outcome"].isin(RESOLVED),
        age=hours_between(cases["created_at"], last_post) if pd.notna(last_post) else float("nan"),
    )


def outcomes(cases: pd.DataFrame) -> pd.DataFrame:
    """The count of each outcome, and its share of the requests with that share's interval."""
    flags = outcome_counts(cases).assign(
        topics=True, **{name: cases["outcome"] == name for name in UNRESOLVED}
    )
    counts = with_shares(flags.groupby(cases["cell"]).sum())
    solved = counts["accepted"] + counts["inferred"]
    hits = {"solved": solved, "resolved": solved + counts["unconfirmed"], **counts[list(UNRESOLVED)]}
    shares = pd.concat([_share(name, part, counts["requests"]) for name, part in hits.items()], axis=1)
    return counts.join(shares.drop(columns=counts.columns, errors="ignore"))


def waits(cases: pd.DataFrame, event: str) -> pd.DataFrame:
    """The median wait for the `first_reply` or the `fix`, and how often that came by its deadline.

    A request that still waits counts with its age. One whose reply or fix has no known time is left out.
    The share is of the requests that are as old as the deadline, so a recent period is not at a loss.
    """
    requests = cases[cases["outcome"].notna()]
    ended = requests[f"has_{event}"].astype(bool)
    time = requests[f"hours_to_{event}"].where(ended, requests["age"])
    known = pd.DataFrame({"group": requests["cell"], "time": time, "ended": ended})[time.notna()]
    median = f"median_hours_to_{event}"
    medians = median_waits(known).round(2).set_axis([median, f"{median}_low", f"{median}_high"], axis=1)
    name, hours = DEADLINES[event]
    due = known[requests.loc[known.index, "age"] >= hours]
    in_time = (due["ended"] & (due["time"] <= hours)).groupby(due["group"])
    counts = {f"{name}_hits": in_time.sum(), f"{name}_cases": in_time.size()}
    return medians.join(_share(name, *counts.values()).assign(**counts))


def people(cases: pd.DataFrame, resolved: pd.DataFrame) -> pd.DataFrame:
    """Who asked and who resolved. `resolved` has each resolution's `username`, and its author's `debut`."""
    fixes = cases.loc[cases["has_fix"], ["cell", "period", "topic_id"]].merge(resolved, on="topic_id")
    each = (
        fixes.assign(is_new=fixes["debut"] == fixes["period"])
        .groupby(["cell", "user_id"], as_index=False)
        .agg(fixes=("topic_id", "size"), username=("username", "first"), is_new=("is_new", "any"))
        .sort_values(["fixes", "username"], ascending=[False, True])
    )
    by_cell = each.groupby("cell")
    return pd.DataFrame(
        {
            "askers": cases[cases["outcome"].notna()].groupby("cell")["asker_id"].nunique(),
            "resolvers": by_cell.size(),
            "new_resolvers": by_cell["is_new"].sum(),
            "top_resolver": by_cell["username"].first(),
            "top_resolver_share": (by_cell["fixes"].max() / by_cell["fixes"].sum()).round(3),
            "absence_factor": absence_factors(each["fixes"], each["cell"]),
        }
    )


def _share(name: str, hits: pd.Series, cases: pd.Series) -> pd.DataFrame:
    low, high = share_interval(hits, cases)
    share = hits.astype(float) / cases.astype(float)
    return pd.DataFrame({f"{name}_share": share, f"{name}_share_low": low, f"{name}_share_high": high}).round(
        3
    )
