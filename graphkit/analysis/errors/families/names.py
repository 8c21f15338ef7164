"""Names each family by the error that most of its topics report, or by its most typical title."""

from __future__ import annotations

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd
import pyarrow as pa

from graphkit.analysis.clusters.similarity import incidence
from graphkit.analysis.errors.families.profiles import Profiles
from graphkit.analysis.errors.families.reasons import commonest_causes
from graphkit.analysis.errors.families.symptoms import SYMPTOMS
from graphkit.analysis.errors.families.wordings import term_marks
from graphkit.analysis.threads.reading.titles import untagged

LONGEST = 100  # Characters.
TELLING_WORDS = 3  # An error of fewer, such as `KeyError: 'id'`, yields to a title that fits throughout.

_MASKED = r"\(\*"  # So does one with masks in brackets, which reads badly.
_CIRCUMSTANCE = re.compile(
    r" (?:when|while|after|during|despite|using|with|on|in|for|via|[-–—]) | \(|, ", re.I
)
_TROUBLE = re.compile("|".join([*SYMPTOMS.values(), r"\bnot\b|cannot|n.t\b|unable|fail|broken|wrong"]), re.I)


def family_names(profiles: Profiles, members: pd.DataFrame, vocabulary: pd.Index) -> dict[int, str]:
    """A name for each family (`target`), and no name twice. The larger family has the first choice."""
    sizes = members["target"].value_counts().sort_index().sort_values(ascending=False, kind="stable")
    causes = commonest_causes(profiles, members).reset_index(names="target")
    causes = causes[2 * causes["size"] > causes["target"].map(sizes)]
    causes = causes.assign(name=causes["signature"].str.removesuffix(": *"), fit=0.0)
    is_plain = (causes["name"].str.count(r"\S+") >= TELLING_WORDS) & ~causes["name"].str.contains(_MASKED)
    causes["tier"] = np.where(is_plain, 3, 1)
    offers = pd.concat([causes, _titles(profiles, members, vocabulary)])
    offers["rank"] = sizes.index.get_indexer(pd.Index(offers["target"]))
    offers = offers.sort_values(["rank", "tier", "fit"], ascending=[True, False, False], kind="stable")
    names: dict[int, str] = {}
    taken = {""}
    for family, text in zip(offers["target"].tolist(), offers["name"].tolist(), strict=True):
        if family not in names and (name := _shortened(text)).casefold() not in taken:
            names[family] = name
            taken.add(name.casefold())
    for family, text in offers.drop_duplicates("target")[["target", "name"]].to_numpy().tolist():
        names.setdefault(family, f"{_shortened(text) or 'Untitled topics'} ({family})")
    return names


def _titles(profiles: Profiles, members: pd.DataFrame, vocabulary: pd.Index) -> pd.DataFrame:
    """Each title and its openings, with how well its words `fit` the other questions of its family.

    The `tier` is 2 where it has several telling words and most of the family's questions hold each, else 0.
    """
    titles = untagged(pa.array(profiles.topics["title"].array[members["row"]], pa.large_string())).to_pylist()
    offers = members[["target"]].assign(
        name=[list(_openings(title)) for title in titles],
        family=pd.factorize(members["target"], sort=True)[0],
    )
    offers = offers.explode("name", ignore_index=True).astype({"name": "str"})
    belongs = incidence(members["row"].to_numpy(), members["target"], len(profiles.topics)).T.tocsr()
    words = term_marks(offers["name"], vocabulary).tocoo()
    family = offers["family"].to_numpy()[words.row]
    holders = (belongs @ profiles.asked)[family, words.col] if words.nnz else np.zeros(0)
    sizes = belongs.sum(axis=1)[family]

    def total(values: np.ndarray) -> np.ndarray:
        return np.bincount(words.row, values, len(offers))

    rarity = profiles.rarity[words.col]
    fitting = total(rarity * (holders - 1).clip(0) / (sizes - 1))
    throughout = (total(2 * holders <= sizes) == 0) & (total(np.ones(words.nnz)) >= TELLING_WORDS)
    return offers.assign(fit=(fitting**1.5 / total(rarity).clip(1)).round(5), tier=2 * throughout)


def _openings(title: str) -> Iterator[str]:
    """A title, and each part of it before a circumstance that still says what fails.

    >>> list(_openings("Export to STL fails on Windows")), list(_openings("A problem with export"))
    (['Export to STL fails on Windows', 'Export to STL fails'], ['A problem with export'])
    """
    yield title
    for found in _CIRCUMSTANCE.finditer(title):
        opening = title[: found.start()]
        is_closed = not re.search(r"[\"“(\[]", opening)
        if is_closed and len(opening.split()) >= TELLING_WORDS and _TROUBLE.search(opening):
            yield opening


def _shortened(text: str) -> str:
    """On one line, and cut at the end of a word.

    >>> _shortened(" Out of  memory "), _shortened("word " * 30)[-11:]
    ('Out of memory', ' word word…')
    """
    text = " ".join(text.split())
    return text if len(text) <= LONGEST else text[:LONGEST].rsplit(" ", 1)[0] + "…"
