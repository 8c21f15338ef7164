"""How well each fix is supported. A build counts this for the forum, and a view for its part."""

from __future__ import annotations

import pandas as pd

from graphkit.analysis.fixes.stored import as_text, from_json
from graphkit.analysis.groups import citations
from graphkit.model.frames import lookup
from graphkit.model.tables import Tables

DIAGNOSIS = "diagnosis"


def fix_totals(tables: Tables) -> pd.DataFrame:
    """The fixes that these topics give, with every property, family by family and the best first."""
    fixes = supported(tables, stored_offers(tables))
    fixes["family_id"] = lookup(tables.frame("Fix", ["id", "family_id"]), "family_id", fixes["id"])
    fixes = fixes.sort_values("family_id", kind="stable")
    return fixes.assign(rank=fixes.groupby("family_id").cumcount() + 1)


def stored_offers(tables: Tables) -> pd.DataFrame:
    """The `offers` of the families' fixes, each with the fix's `id`, and its own `basis` and `weight`."""
    gives = tables.frame("GIVES").rename(columns={"source": "post_id", "target": "id"})
    return offers(tables, gives["post_id"]).merge(gives, on="post_id")


def offers(tables: Tables, post_ids: pd.Series) -> pd.DataFrame:
    """These posts with their `remedy`, and what is known of their topics."""
    columns = ["id", "topic_id", "post_number", "username", "url", "created_at", "remedy"]
    posts = tables.rows_with("Post", "id", post_ids, columns).rename(columns={"id": "post_id"})
    topics = tables.frame("Topic", ["id", "title", "outcome", "fix_kind", "corrected"])
    return posts.join(topics.set_index("id"), on="topic_id")


def best_first(given: pd.DataFrame) -> pd.DataFrame:
    """Offers in the order in which to quote them: those that solved their topic, then by `weight`."""
    ordered = given.assign(solved=(given["outcome"] == "solved") & (given["basis"] != DIAGNOSIS))
    return ordered.sort_values(["solved", "weight", "post_id"], ascending=False)


def supported(tables: Tables, given: pd.DataFrame) -> pd.DataFrame:
    """A row for each fix `id` among these `offers`, the best supported first, with the post to quote."""
    given = best_first(given)
    solved, basis = given["solved"], given["basis"]
    counted = given.assign(
        accepted=basis == "marked", inferred=basis == "confirmed", stated=solved & (basis == "corrected")
    )
    totals = counted.groupby("id").agg(
        offered=("topic_id", "size"),
        confirmed=("solved", "sum"),
        **{name: (name, "sum") for name in ("accepted", "inferred", "stated")},
        corrected=("corrected", "any"),
        last_offered=("created_at", "max"),
    )
    fixes = given.drop_duplicates("id").drop(columns="corrected").join(totals, on="id")
    fixes = fixes.assign(
        text=pd.array([as_text(from_json(remedy)) for remedy in fixes["remedy"]], "str"),
        fix_kind=lookup(_commonest_kinds(given), "fix_kind", fixes["id"]).mask(
            fixes["basis"] == DIAGNOSIS, DIAGNOSIS
        ),
        unconfirmed=fixes["offered"] - fixes["confirmed"],
        linked=fixes["id"].map(_linked(tables, given)).fillna(0).astype(int),
        is_remedy=fixes["basis"] != DIAGNOSIS,
    )
    order = ["is_remedy", "confirmed", "offered", "linked", "weight", "post_id"]
    return fixes.sort_values(order, ascending=False, ignore_index=True)


def _commonest_kinds(given: pd.DataFrame) -> pd.DataFrame:
    """Among equals, that of the better offer."""
    kinds = given.groupby(["id", "fix_kind"], sort=False, as_index=False).size()
    return kinds.sort_values("size", ascending=False, kind="stable").drop_duplicates("id")


def _linked(tables: Tables, given: pd.DataFrame) -> pd.Series:
    links = citations(tables)
    links = links.loc[links["post_number"] > 1, ["topic_id", "target"]].set_axis(["by", "topic_id"], axis=1)
    own = given[["id", "topic_id"]]
    links = own.merge(links, on="topic_id")[["id", "by"]].drop_duplicates()
    is_own = pd.MultiIndex.from_frame(links).isin(pd.MultiIndex.from_frame(own))
    return links.loc[~is_own, "id"].value_counts()
