"""The topics that `--system` and `--software` select. If a name fits none, the error says what exists."""

from __future__ import annotations

import difflib
import re

import pandas as pd

from graphkit.exceptions import BadOption, NotFound
from graphkit.model.frames import explode
from graphkit.model.tables import Tables
from graphkit.text.systems import SYSTEMS, named_systems

_PRODUCTS_LISTED = 15
_NUMBER = re.compile(r"(.*?)[\s=:-]*(?:v|version\s*)?(\d+(?:\.\d+)*)(?:\.[x*])?", re.IGNORECASE)


def on_system(tables: Tables, name: str) -> pd.Series:
    """The ids of the topics that state this system, in any letter case. `mac` will do for macOS."""
    known = {system.lower(): system for system in SYSTEMS} | {
        "mac": "macOS",
        "osx": "macOS",
        "win": "Windows",
    }
    if (wanted := known.get(_key(name))) is None:
        hint = f' For one release or distribution, try --software "{name}".' * bool(
            named_systems(f"OS: {name}")
        )
        raise BadOption(f"There is no system “{name}”. Choose from: {', '.join(SYSTEMS)}.{hint}")
    topics = tables.frame("Topic", ["id", "system"])
    return topics.loc[topics["system"] == wanted, "id"]


def with_software(tables: Tables, wanted: str) -> pd.Series:
    """The ids of the topics that state any version of a product, or one that begins with the given number."""
    ids = tables.frame("Topic", ["id"])["id"]
    stated = explode(tables.arrow("Topic", ["versions"]), "versions", ids, "id")
    if stated.empty:
        raise NotFound("No question in the graph states a version.")
    stated[["product", "number"]] = stated["item"].str.rsplit(" ", n=1, expand=True)
    products = {_key(name): name for name in stated["product"].value_counts().index}
    parts = None if _key(wanted) in products else _NUMBER.fullmatch(wanted.strip())
    name, number = parts.groups() if parts else (wanted, "")
    if _key(name) not in products:
        close = difflib.get_close_matches(_key(name), products, 1, 0.75)
        hint = f" Did you mean {products[close[0]]}?" if close else ""
        commonest = ", ".join(list(products.values())[:_PRODUCTS_LISTED])
        raise NotFound(
            f"No question states a version of “{name or wanted}”.{hint} The commonest: {commonest}."
        )
    product = products[_key(name)]
    if number.count(".") > 1:
        shorter = ".".join(number.split(".")[:2])
        raise BadOption(
            f'Versions are kept to their first two numbers. Try --software "{product} {shorter}".'
        )
    begins = (stated["number"] + ".").str.startswith(number and number + ".")
    return stated.loc[(stated["product"] == product) & begins, "id"]


def _key(name: str) -> str:
    return "".join(name.lower().split())
