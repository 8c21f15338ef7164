"""Sorts the addresses in posts into references to topics and links to the outside."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import pandas as pd

from graphkit.model.frames import lookup
from graphkit.text import urls


@dataclass
class Links:
    """Where posts point. `references` has `source`, `target` and the `slug` that the address gave."""

    base_url: str | None
    pages: pd.DataFrame
    links_to: pd.DataFrame
    references: pd.DataFrame


def resolve_links(
    hrefs: pd.DataFrame,
    internal: Iterable[str],
    topics: pd.DataFrame,
    posts: pd.DataFrame,
    base_url: str | None,
) -> Links:
    """Resolve `hrefs` (`source`, `item`). `internal` holds addresses that the forum calls its own.

    The forum may have had several addresses. Besides `base_url`, a site counts as the forum when one of
    its addresses is internal, or names a topic of the dump by both slug and id. Without `base_url`, the
    site most often seen that way is taken.
    """
    addresses = {href: found for href in hrefs["item"].unique().tolist() if (found := urls.parse(href))}
    own_sites = _own_sites(addresses.values(), internal, topics)
    base_url = base_url or max(sorted(own_sites), key=own_sites.__getitem__, default=None)
    homes = {site.key for site in map(urls.parse, [*own_sites, base_url or ""]) if site}

    inside, outside = [], []
    for href, address in addresses.items():
        folders = (home.removeprefix(address.domain) for home in homes if _is_under(address.key, home))
        folder = next(folders, None)
        if address.host and folder is None:
            if not address.is_media:
                outside.append((href, address.key, address.url, address.domain))
        elif (path := urls.topic_path(address.path)) and (not address.host or path.folder == folder):
            inside.append((href, path.topic_id, path.slug, path.post_id))

    pages = pd.DataFrame(outside, columns=["item", "id", "url", "domain"], dtype="str")
    links_to = hrefs.merge(pages, on="item").rename(columns={"id": "target"})[["source", "target"]]
    pages = pages.sort_values(["id", "url"]).drop_duplicates("id", keep="last")
    references = hrefs.merge(_targets(inside, topics, posts), on="item")[["source", "target", "slug"]]
    return Links(base_url, pages, links_to.drop_duplicates(), references)


def reflected(incoming: pd.DataFrame, posts: pd.DataFrame) -> pd.DataFrame:
    """The references that `incoming` links (`source`, `item`) tell of, if the dump has the linking post."""
    paths = [(address := urls.parse(url)) and urls.topic_path(address.path) for url in incoming["item"]]
    places = [(path.topic_id, path.post_number or 1) if path else (None, None) for path in paths]
    linking = pd.DataFrame(places, columns=["topic_id", "post_number"], dtype="Int64")
    linking["target"] = lookup(posts, "topic_id", incoming["source"])
    shown = posts.loc[~posts["hidden"], ["topic_id", "post_number", "id"]].rename(columns={"id": "source"})
    return linking.merge(shown, on=["topic_id", "post_number"])[["source", "target"]]


def _own_sites(
    addresses: Iterable[urls.Address], internal: Iterable[str], topics: pd.DataFrame
) -> Counter[str]:
    named = set(zip(topics["id"].tolist(), topics["slug"].tolist(), strict=True))
    vouched = {address for address in map(urls.parse, internal) if address}
    sites: Counter[str] = Counter()
    for address in {*addresses, *vouched}:
        path = urls.topic_path(address.path) if address.host and "/t/" in address.path else None
        if (
            path
            and path.topic_id
            and (address in vouched or (path.slug and (path.topic_id, path.slug) in named))
        ):
            sites[f"{address.scheme}://{address.host}{path.folder}"] += 1
    return sites


def _is_under(key: str, home: str) -> bool:
    return key.startswith(home) and key[len(home) : len(home) + 1] in ("", "/", "?")


def _targets(
    paths: list[tuple[str, int | None, str | None, int | None]], topics: pd.DataFrame, posts: pd.DataFrame
) -> pd.DataFrame:
    """The topic of each path, which may give only a slug or a post's id."""
    types = {"item": "str", "target": "Int64", "slug": "str", "post_id": "Int64"}
    found = pd.DataFrame(paths, columns=list(types), dtype=object).astype(types)
    by_slug = lookup(topics.dropna(subset="slug").drop_duplicates("slug"), "id", found["slug"], key="slug")
    found["target"] = found["target"].fillna(by_slug).fillna(lookup(posts, "topic_id", found["post_id"]))
    return found.dropna(subset="target")
