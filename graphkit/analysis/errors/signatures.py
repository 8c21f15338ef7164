"""Join the error lines of a whole forum into errors, and let each line be read in the light of the others."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import pandas as pd

from graphkit.text.errors import Pattern, find_errors
from graphkit.text.errors.keys import error_id, split_kind, words_of
from graphkit.text.errors.known_messages import MIN_WORDS, KnownMessages, phrase_of

_BATCH = 1000  # Questions held as Python strings at a time.


class _Report(NamedTuple):
    post_id: int
    id: str
    signature: str
    line: str


def collect_errors(
    found: pd.DataFrame, texts: pd.DataFrame, patterns: Sequence[Pattern] = ()
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A forum's errors (id, signature, example) and their reports (post_id, id, line), in a fixed order.

    `found` (post_id, id, signature, line) is what `find_errors` gave for every title and post. `texts` holds
    the questions: post_id, title, and any further columns of text, such as prose and code.

    Three things are added to the rules for one text. A title, which people cut short or run on from, is given
    the pasted error that it overlaps. A log line that ends in an exception's message is given that exception.
    And a message that was pasted as an error anywhere is recognised where it stands bare in a question.
    """
    titles = dict(zip(texts["post_id"].tolist(), texts["title"].fillna("").str.strip().tolist(), strict=True))
    reports = sorted(map(_Report, *(found[column].tolist() for column in _Report._fields)))
    pasted = _signatures(report for report in reports if report.line != titles.get(report.post_id))
    signatures = _signatures(reports) | pasted

    folded = {error: cause for error in signatures if (cause := _wrapped(signatures[error], pasted))}
    pasted = {error: signature for error, signature in pasted.items() if error not in folded}
    overlaps = _Overlaps(pasted)
    for error in signatures.keys() - pasted.keys() - folded.keys():
        folded[error] = overlaps.of(signatures[error]) or error
    reports = [report._replace(id=folded.get(report.id, report.id)) for report in reports]
    examples = _examples(reports, signatures)
    reports += _bare_reports(texts, pasted, reports, patterns)

    errors = pd.DataFrame(
        [(error, signatures[error], example) for error, example in sorted(examples.items())],
        columns=["id", "signature", "example"],
        dtype="str",
    )
    # Of a post's lines for one error, keep one that was pasted rather than its title.
    reports.sort(key=lambda r: (r.post_id, r.id, r.line == titles.get(r.post_id), r.line))
    table = pd.DataFrame(reports, columns=_Report._fields).drop(columns="signature")
    table = table.astype({"post_id": "int64", "id": "str", "line": "str"})
    return errors, table.drop_duplicates(["post_id", "id"], ignore_index=True)


def error_matcher(errors: pd.DataFrame, patterns: Sequence[Pattern] = ()) -> Callable[[str], list[str]]:
    """The function from a question to the known errors (id, signature) in it: marked, bare or cut short."""
    known = dict(zip(errors["id"].tolist(), errors["signature"].tolist(), strict=True))
    messages, overlaps = KnownMessages(known.items()), cache(lambda: _Overlaps(known))

    def match(text: str) -> list[str]:
        ids = [
            e.id if e.id in known else _wrapped(e.signature, known) or overlaps().of(e.signature)
            for e in find_errors(text, patterns)
        ]
        ids += [error.id for error in messages.find(text, patterns)]
        return list(dict.fromkeys(filter(None, ids)))

    return match


def _signatures(reports: Iterable[_Report]) -> dict[str, str]:
    """Each error's commonest signature, among those that name its kind if any does."""
    counts = Counter((report.id, report.signature) for report in reports)
    ranked = sorted(
        counts, key=lambda p: (not split_kind(p[1])[0], -counts[p], len(p[1]), p[1]), reverse=True
    )
    return dict(ranked)


def _examples(reports: Iterable[_Report], signatures: Mapping[str, str]) -> dict[str, str]:
    """Each error's plainest line: one that begins as the signature does, and then the shortest."""
    lines = defaultdict(list)
    for report in reports:
        signature = signatures[report.id]
        is_odd = report.signature != signature, not report.line.startswith(signature[:12])
        lines[report.id].append((is_odd, len(report.line), report.line))
    return {error: min(ranked)[-1] for error, ranked in lines.items()}


def _wrapped(signature: str, known: Mapping[str, str]) -> str:
    """The known exception whose message a log line or warning repeats after some words of its own, or ""."""
    kind, message = split_kind(signature)
    cause = message.partition(": ")[2]
    if kind.endswith(("Error", "Exception")) or len(words_of(cause)) <= MIN_WORDS:
        return ""
    error = error_id(cause)
    return error if split_kind(known.get(error, ""))[0] else ""


class _Overlaps:
    """Finds the known message that a signature runs on from, or else the only one that it is the start of."""

    def __init__(self, signatures: Mapping[str, str]) -> None:
        self._ids = {phrase_of(signature): error for error, signature in sorted(signatures.items())}
        self._phrases = sorted(self._ids)

    def of(self, signature: str) -> str:
        phrase = phrase_of(signature)
        words = phrase.split()
        if len(words) < MIN_WORDS:
            return ""
        for size in range(len(words), MIN_WORDS - 1, -1):
            if error := self._ids.get(f" {' '.join(words[:size])} "):
                return error
        at = bisect_left(self._phrases, phrase)
        longer = [other for other in self._phrases[at : at + 2] if other.startswith(phrase)]
        return self._ids[longer[0]] if len(longer) == 1 else ""


def _bare_reports(
    texts: pd.DataFrame,
    signatures: Mapping[str, str],
    reports: Iterable[_Report],
    patterns: Sequence[Pattern],
) -> list[_Report]:
    known = KnownMessages(signatures.items())
    reported = defaultdict(set)
    for report in reports:
        reported[report.post_id].add(report.id)
    return [
        _Report(post, *error)
        for post, text in _questions(texts)
        for error in known.find(text, patterns, reported.get(post, ()))
    ]


def _questions(texts: pd.DataFrame) -> Iterator[tuple[int, str]]:
    """Each question's post id and whole text."""
    for start in range(0, len(texts), _BATCH):
        rows = texts.iloc[start : start + _BATCH]
        parts = [rows[column].fillna("").tolist() for column in rows.columns.drop("post_id")]
        yield from zip(rows["post_id"].tolist(), map("\n".join, zip(*parts, strict=True)), strict=True)
