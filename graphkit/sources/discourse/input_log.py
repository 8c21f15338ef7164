"""Everything that reading finds besides topics, and the words for it."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from graphkit.sources.discourse.records import CategoryRecord
from graphkit.sources.files.pieces import Fault
from graphkit.text.phrasing import counted

EXPECTED = (
    "Expected Discourse topics or posts as JSON or JSON Lines, saved topic pages as HTML, or a CSV table "
    "of posts; plain, compressed, or in a zip or tar archive. A post needs topic_id, post_number and its "
    "text as cooked, raw or content. For any other layout, rename the columns with pandas and pass the "
    "DataFrame to graphkit.build."
)


class PageMark(NamedTuple):
    """An accepted answer that a page names. It may stand on another page."""

    file: str
    topic_id: int
    post_number: int


class InputLog(Struct):
    """What one piece held besides topics."""

    faults: list[Fault] = []
    used: set[str] = set()
    unused: dict[str, str] = {}  # File, and what it holds instead.
    categories: set[CategoryRecord] = set()
    sites: dict[str, str] = {}  # Side file, and the base URL it states.
    marks: set[PageMark] = set()


class InputSummary(Struct):
    """The logs of a whole build."""

    warnings: list[str]  # One for each damaged file.
    skipped: str | None  # One line for all files that are not forum data.
    categories: set[CategoryRecord]
    sites: dict[str, str]
    marks: set[PageMark]

    @property
    def site(self) -> str | None:
        """The base URL that side files state."""
        return min(self.sites.values(), default=None)


def summarise(logs: Iterable[InputLog]) -> InputSummary:
    """Join the logs of all pieces. Their order does not matter."""
    faults: defaultdict[str, set[Fault]] = defaultdict(set)
    used: set[str] = set()
    unused: set[tuple[str, str]] = set()
    categories: set[CategoryRecord] = set()
    sites: dict[str, str] = {}
    marks: set[PageMark] = set()
    for log in logs:
        for fault in log.faults:
            faults[fault.file].add(fault)
        used |= log.used
        unused.update(log.unused.items())
        categories |= log.categories
        sites |= log.sites
        marks |= log.marks
    others = {file: kind for file, kind in sorted(unused) if file not in used and file not in faults}
    warnings = [_warning(file, faults[file]) for file in sorted(faults)]
    return InputSummary(warnings, _skipped(others), categories, sites, marks)


def _warning(file: str, faults: set[Fault]) -> str:
    """The first fault in the text, how many follow it, and any fault of the file as a whole."""
    placed = sorted((fault for fault in faults if fault.line), key=lambda f: (f.line, f.column, f.cause))
    said = [str(fault) for fault in placed[:1]]
    if len(placed) > 1:
        said[0] += f" (and {len(placed) - 1:,} more, up to {placed[-1].unit} {placed[-1].line})"
    said += sorted(fault.cause for fault in faults if not fault.line)[:1]
    return f"{file}: {'; '.join(said)}"


def _skipped(others: dict[str, str]) -> str | None:
    if not others:
        return None
    example = {kind: file for file, kind in reversed(others.items())}
    kinds = "; ".join(
        f"{kind}: {example[kind]}" + (f" and {count - 1:,} more" if count > 1 else "")
        for kind, count in Counter(others.values()).most_common()
    )
    return f"Skipped {counted(len(others), 'other file')} ({kinds})."
