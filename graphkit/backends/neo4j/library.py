"""The shipped Cypher: one query a file, the indexes they use, and a style for Neo4j Browser.

Browser fails on a parameter that is not set, so a query holds a default in place of each, and names it in a
comment: `LIMIT 20 /* $limit */`. Giving that parameter puts `$limit` where the default stood.
"""

from __future__ import annotations

import os
import re
import shutil
import zipfile
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from graphkit.arguments import checked
from graphkit.exceptions import Neo4jFailed

_SHIPPED = Path(__file__).with_name("cypher")  # In a wheel. In a checkout it is at the top.
FOLDER = _SHIPPED if _SHIPPED.is_dir() else Path(__file__).parents[3] / "cypher"

_DEFAULT = re.compile(r"(?:'(?P<text>[^'\n]*)'|(?P<number>-?\d+)) /\* \$(?P<name>\w+) \*/")


@dataclass(frozen=True)
class Query:
    """A Cypher statement whose parameters may have defaults.

    >>> top = Query("top", "// Who is first?\\nMATCH (u:User) RETURN u LIMIT 20 /* $limit */")
    >>> top.answers, top.defaults
    ('Who is first?', {'limit': 20})
    >>> top.taking(["limit"]).splitlines()[1]
    'MATCH (u:User) RETURN u LIMIT $limit'
    """

    name: str
    text: str

    @property
    def answers(self) -> str:
        return self.text.partition("\n")[0].removeprefix("//").strip()

    @property
    def defaults(self) -> dict[str, int | str]:
        found = _DEFAULT.finditer(self.text)
        return {match["name"]: int(match["number"]) if match["number"] else match["text"] for match in found}

    def taking(self, names: Collection[str]) -> str:
        """The text with these parameters in place of their defaults."""
        return _DEFAULT.sub(
            lambda match: f"${match['name']}" if match["name"] in names else match[0], self.text
        )


@checked
def queries() -> dict[str, Query]:
    """The shipped queries, by name."""
    files = sorted(FOLDER.glob("*.cypher"), key=lambda file: file.stem)
    return {file.stem: Query(file.stem, file.read_text(encoding="utf-8")) for file in files}


def indexes() -> list[str]:
    return (FOLDER / "indexes.cql").read_text(encoding="utf-8").split(";")[:-1]


@checked
def write_browser_files(out: str | os.PathLike[str]) -> tuple[Path, Path]:
    """Write the two files to drop on Neo4j Browser: every query as a favourite, and the style."""
    favourites, style = Path(out, "graphkit-favourites.zip"), Path(out, "graphkit.grass")
    try:
        Path(out).mkdir(parents=True, exist_ok=True)
        with zipfile.ZipFile(favourites, "w") as archive:
            for name, query in queries().items():
                archive.writestr(f"graphkit/{name}.cypher", query.text)
        shutil.copyfile(FOLDER / style.name, style)
    except OSError as error:
        raise Neo4jFailed(f"Cannot write to {out}: {error.strerror or error}.") from error
    return favourites, style
