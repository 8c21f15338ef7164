"""The shipped Cypher: one query a file, the indexes they use, and a style for Neo4j Browser.

Browser fails on a parameter that is not set, so a query holds a default in place of each, and names it in a
comment: `LIMIT 20 /* $limit */`. Giving that parameter puts `$limit` where the default stood.

A file opens with the question that it answers. Its `Command:` comment names the command that gives the same
answer, or says why there is none, and its `No rows:` comment says what an empty result means.
"""

from __future__ import annotations

import os
import re
import shutil
import zipfile
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from graphkit.arguments import checked
from graphkit.backends.neo4j.literals import STRING, literal, text_of
from graphkit.exceptions import Neo4jFailed

_SHIPPED = Path(__file__).with_name("cypher")  # In a wheel. In a checkout it is at the top.
FOLDER = _SHIPPED if _SHIPPED.is_dir() else Path(__file__).parents[3] / "cypher"

ONLY_RESULTS = ":config autoComplete: false"  # Or Browser adds every relationship among the nodes it draws.

# Strings and comments are matched too, so that nothing inside one is taken for a parameter.
_PARAMETER = re.compile(
    rf"(?P<default>{STRING}|-?\d+) /\* \$(?P<marked>\w+) \*/|\$`?(?P<bare>\w+)`?"
    rf"|{STRING}|`[^`]*`|//.*|/\*(?s:.*?)\*/"
)


@dataclass(frozen=True)
class Query:
    """A Cypher statement whose parameters may have defaults.

    >>> top = Query("top", "// Who is first?\\nMATCH (u:User) RETURN u LIMIT 20 /* $limit */")
    >>> top.answers, top.defaults
    ('Who is first?', {'limit': 20})
    >>> top.taking(["limit"]).splitlines()[1]
    'MATCH (u:User) RETURN u LIMIT $limit'
    >>> top.filled({"limit": 5}).splitlines()[1]
    'MATCH (u:User) RETURN u LIMIT 5 /* $limit */'
    """

    name: str
    text: str
    shipped: bool = False

    @property
    def answers(self) -> str:
        return self.text.partition("\n")[0].removeprefix("//").strip()

    @property
    def draws(self) -> bool:
        return self.answers.endswith("(drawing)")

    @property
    def command(self) -> str | None:
        """The command that gives the same answer, without `graphkit`."""
        stated = self.comment("Command")
        return None if stated.startswith("none") else stated or None

    @property
    def parameters(self) -> list[str]:
        names = (match["marked"] or match["bare"] for match in _PARAMETER.finditer(self.text))
        return list(dict.fromkeys(filter(None, names)))

    @property
    def defaults(self) -> dict[str, int | str]:
        found = {
            match["marked"]: match["default"] for match in _PARAMETER.finditer(self.text) if match["marked"]
        }
        return {name: text_of(value) if value[0] in "'\"" else int(value) for name, value in found.items()}

    def comment(self, heading: str) -> str:
        """The comment that begins with this heading. It goes on in indented lines."""
        found = re.search(rf"^// {heading}: (.*(?:\n//   .*)*)", self.text, re.MULTILINE)
        return " ".join(found[1].replace("\n//", "").split()) if found else ""

    def taking(self, names: Collection[str]) -> str:
        """The text with these parameters in place of their defaults."""
        return _PARAMETER.sub(
            lambda match: f"${match['marked']}" if match["marked"] in names else match[0], self.text
        )

    def filled(self, values: Mapping[str, Any]) -> str:
        """The text with these values written out, so that it runs as pasted."""

        def written(match: re.Match[str]) -> str:
            name = match["marked"] or match["bare"]
            return f"{literal(values[name])} /* ${name} */" if name in values else match[0]

        return _PARAMETER.sub(written, self.text)


@checked
def queries() -> dict[str, Query]:
    """The shipped queries, by name."""
    files = sorted(FOLDER.glob("*.cypher"), key=lambda file: file.stem)
    return {file.stem: Query(file.stem, file.read_text(encoding="utf-8"), True) for file in files}


def indexes() -> list[str]:
    return (FOLDER / "indexes.cql").read_text(encoding="utf-8").split(";")[:-1]


@checked
def write_browser_files(out: str | os.PathLike[str]) -> tuple[Path, Path]:
    """Write the two files to drop on Neo4j Browser: every query as a favourite, and the style."""
    favourites, style = Path(out, "graphkit-favourites.zip"), Path(out, "graphkit.grass")
    try:
        Path(out).mkdir(parents=True, exist_ok=True)
        with zipfile.ZipFile(favourites, "w") as archive:
            # Browser names a favourite after its first comment.
            archive.writestr("graphkit/setup.cypher", f"// (run this once)\n{ONLY_RESULTS}\n")
            for name, query in queries().items():
                archive.writestr(f"graphkit/{name}.cypher", f"// {name}\n{query.text}")
        shutil.copyfile(FOLDER / style.name, style)
    except OSError as error:
        raise Neo4jFailed(f"Cannot write to {out}: {error.strerror or error}.") from error
    return favourites, style
