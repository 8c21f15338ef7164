"""Names each family by the error that most of its topics report, or by its most typical title."""

from __future__ import annotations

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy import sparse

from graphkit.analysis.errors.families.profiles import Profiles
from graphkit.analysis.threads.reading.titles import untagged
from graphkit.model.frames import lookup

LONGEST = 100  # Characters.
TELLING_WORDS = 4  # An error of fewer words, such as `KeyError: 'id'`, says less than a title does.


def family_names(profiles: Profiles, members: pd.DataFrame) -> dict[int, str]:
    """A name for each family (`target`), and no name twice. The larger family has the first choice."""
    sizes = members["target"].value_counts().sort_index().sort_values(ascending=False, kind="stable")
    offers = pd.concat([_errors(profiles, members, sizes), _titles(profiles, members)])
    offers["rank"] = sizes.index.get_indexer(pd.Index(offers["target"]))
    offers = offers.sort_values(["rank", "fit"], ascending=[True, False], kind="stable")
    names: dict[int, str] = {}
    taken = {""}
    for family, text in zip(offers["target"].tolist(), offers["name"].tolist(), strict=True):
        if family not in names and (name := _shortened(text)).casefold() not in taken:
            names[family] = name
            taken.add(name.casefold())
    for family, text in offers.drop_duplicates("target")[["target", "name"]].to_numpy().tolist():
        names.setdefault(family, f"{_shortened(text) or 'Untitled topics'} ({family})")
    return names


def _errors(profiles: Profiles, members: pd.DataFrame, sizes: pd.Series) -> pd.DataFrame:
    """The main errors of more than half of a family's topics. One that names a cause beats any title."""
    main = members.assign(id=profiles.topics["error_id"].array[members["row"]])
    main = main.groupby(["target", "id"], as_index=False).size()
    main = main[2 * main["size"] > main["target"].map(sizes)]
    errors = profiles.reported.drop_duplicates("id").query("not generic")
    main = main.assign(name=lookup(errors, "signature", main["id"])).dropna(subset="name")
    return main.assign(fit=np.where(main["name"].str.count(" ") + 1 >= TELLING_WORDS, np.inf, 0.0))


def _titles(profiles: Profiles, members: pd.DataFrame) -> pd.DataFrame:
    """Each title, with how well its words fit the other questions of its family, less those that do not."""
    rows, (family, _) = members["row"].to_numpy(), pd.factorize(members["target"])
    belongs = sparse.csr_array(
        (np.ones(len(rows)), (family, np.arange(len(rows)))), shape=(family.max(initial=-1) + 1, len(rows))
    )
    words = profiles.vectors["title"][rows].tocoo()
    others = np.bincount(family)[family[words.row]] - 1
    holders = (belongs @ profiles.asked[rows])[family[words.row], words.col] if words.nnz else np.zeros(0)
    shares = (holders - 1) / others
    fitting = np.bincount(words.row, words.data**2 * shares, len(rows))
    telling = np.bincount(words.row, profiles.rarity[words.col] * shares, len(rows))
    titles = untagged(pa.array(profiles.topics["title"].array[rows], pa.large_string())).to_pylist()
    return members[["target"]].assign(name=titles, fit=(fitting * np.sqrt(telling)).round(5))


def _shortened(text: str) -> str:
    """On one line, and cut at the end of a word.

    >>> _shortened(" Out of  memory "), _shortened("word " * 30)[-11:]
    ('Out of memory', ' word word…')
    """
    text = " ".join(text.split())
    return text if len(text) <= LONGEST else text[:LONGEST].rsplit(" ", 1)[0] + "…"
