"""The corrections file: what a user states about their forum, one statement a line."""

from __future__ import annotations

import codecs
import os
import re
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from graphkit.exceptions import BadInput
from graphkit.model import reviews
from graphkit.model.reviews import Review
from graphkit.model.schema import INTENTS, OUTCOMES
from graphkit.text import urls
from graphkit.text.safe import printable

FILE_NAME = "corrections.txt"
MAX_BYTES = 20_000_000

# For each subject and verb, a regex for the value and how to write it.
_STATEMENTS = {
    ("topic", "fix"): (r"#?[1-9]\d{0,8}|none", "POST-NUMBER|none"),
    ("topic", "intent"): ("|".join(INTENTS),) * 2,
    ("topic", "outcome"): ("|".join(OUTCOMES),) * 2,
    ("topic", "review"): (reviews.PATTERN, reviews.USAGE),
    ("error", "same"): (".+", "ID..."),
    ("error", "noise"): ("", ""),
    ("family", "name"): (".{1,200}", "WORDS"),
    ("user", "same"): (".+", "NAME..."),
    ("user", "bot"): ("", ""),
}
_COMMENT = re.compile(r"^\s*#.*|\s#(?:\s.*)?$")


class Statement(NamedTuple):
    """One line, such as `topic 12 fix 3`. `key` names the subject."""

    line: int
    subject: str
    key: str
    verb: str
    value: str


@dataclass
class Corrections:
    """A file's statements, and a warning for each line that could not be applied."""

    file: Path = Path(FILE_NAME)
    statements: list[Statement] = field(default_factory=list)
    forum: tuple[int, str] | None = None  # The line that names the forum, and its address.
    _refused: dict[int, str] = field(default_factory=dict)

    def about(self, subject: str) -> Iterator[Statement]:
        """In the order in which a later one overrules an earlier one: reviews, then the file's other lines.

        A review is made blind, so whatever was stated with the forum in sight counts for more.
        """
        for key, (line, review) in self.reviews.items() if subject == "topic" else ():
            yield from (Statement(line, subject, key, *said) for said in review.statements())
        yield from (each for each in self.statements if each.subject == subject and each.verb != "review")

    @property
    def reviews(self) -> dict[str, tuple[int, Review]]:
        """For each reviewed topic, the line of its last review, and that review."""
        reviewed = (statement for statement in self.statements if statement.verb == "review")
        return {each.key: (each.line, Review.parse(each.value)) for each in reviewed}

    def refuse(self, line: int, why: str) -> None:
        self._refused[line] = why

    def fault(self, line: int) -> str:
        """Why a line was refused, with its place; empty if it was not."""
        return printable(f"{self.file}: line {line}: {self._refused[line]}") if line in self._refused else ""

    @property
    def warnings(self) -> list[str]:
        return list(map(self.fault, sorted(self._refused)))

    @property
    def digest(self) -> int:
        """Changes when a statement does, but not with comments or spacing."""
        return zlib.crc32("".join(str(statement[1:]) for statement in self.statements).encode())


def read_corrections(folder: Path) -> Corrections:
    """The corrections in a graph folder, which need not have any."""
    return _parse(folder / FILE_NAME, _lines(folder / FILE_NAME))


def write_reviews(folder: Path, changed: Mapping[int, Review], base_url: str | None) -> None:
    """Put these topics' reviews in place of their earlier ones, all at once. Every other line stays.

    A review without labels only removes. A new file names its forum, so that it is never applied to another.
    """
    file = (folder / FILE_NAME).resolve()  # It may be a link into the user's repository.
    lines, keys = _lines(file), set(map(str, changed))
    old = {each.line for each in _parse(file, lines).statements if each.verb == "review" and each.key in keys}
    heading = ["# Apply changes with `graphkit update`.", *([f"forum {base_url}"] if base_url else [])]
    kept = [line for number, line in enumerate(lines, 1) if number not in old] if lines else heading
    new = [f"topic {topic} review {review}" for topic, review in changed.items() if review.intent]
    draft = file.with_name(f".{FILE_NAME}.new")
    with draft.open("w", encoding="utf-8") as opened:
        opened.writelines(f"{line}\n" for line in (*kept, *new))
        opened.flush()
        os.fsync(opened.fileno())
    draft.replace(file)


def _parse(file: Path, lines: list[str]) -> Corrections:
    corrections = Corrections(file)
    for number, line in enumerate(lines, 1):
        words = _COMMENT.sub("", line).split()
        if len(words) == 2 and words[0].lower() == "forum":
            corrections.forum = number, words[1]
        elif words and (fault := _add(corrections, number, words)):
            corrections.refuse(number, fault)
    return corrections


def _add(corrections: Corrections, number: int, words: list[str]) -> str | None:
    """Add a line's statement, or say what is wrong with it."""
    subject, key, verb = (*words, "", "")[:3]
    subject, verb, value = subject.lower(), verb.lower(), " ".join(words[3:])
    verbs = [known for of, known in _STATEMENTS if of == subject]
    if not verbs:
        return "a correction begins with topic, error, family or user"
    if verb not in verbs:
        return f"expected {' or '.join(verbs)} after the {subject}"
    pattern, usage = _STATEMENTS[subject, verb]
    if subject == "topic":
        key, value = str(urls.topic_id(key) or key), value.lower()
    if not re.fullmatch(pattern, value):
        return f"expected `{' '.join([subject, key, verb, usage]).strip()}`"
    corrections.statements.append(Statement(number, subject, key, verb, value))
    return None


def _lines(file: Path) -> list[str]:
    text = _read(file).rstrip()
    return re.split(r"\r\n?|\n", text) if text else []


def _read(file: Path) -> str:
    try:
        with file.open("rb") as opened:
            data = opened.read(MAX_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError):
        return ""
    except OSError as error:
        raise BadInput(f"{file}: cannot read the corrections: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise BadInput(f"{file}: a corrections file may hold at most {MAX_BYTES:,} bytes")
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return data.decode("utf-16" if is_wide else "utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")
