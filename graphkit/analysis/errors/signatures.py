"""Join the error lines of a whole forum into errors, and let each line be read in the light of the others."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import chain, islice

import pandas as pd

from graphkit.analysis.errors.lines import Found, bare_lines
from graphkit.text.errors.keys import error_id, split_kind, words_of
from graphkit.text.errors.known_messages import MIN_WORDS, KnownMessages, phrase_of
from graphkit.text.errors.patterns import Pattern
from graphkit.text.errors.question import question_errors
from graphkit.workers import in_processes

_QUESTIONS_A_JOB = 2_000


def collect_errors(
    found: Iterable[Found],
    questions: Iterable[tuple[int, str]],
    patterns: Sequence[Pattern] = (),
    workers: int = 1,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A forum's errors (id, signature, example) and their reports (post_id, id, line, score), in order.

    Each of the `questions` is a post's id and its whole text.

    Three things are added to the rules for one text. A title or an unmarked message, which people cut short
    or run on from, is given the marked error that it overlaps. A log line that ends in an exception's
    message is given that exception. And a message that was marked as an error anywhere is recognised where
    it stands bare in a question.
    """
    reports = sorted(found)
    pasted = _signatures(report for report in reports if report.marked)
    signatures = _signatures(reports) | pasted

    folded = {error: cause for error in signatures if (cause := _wrapped(signatures[error], pasted))}
    pasted = {error: signature for error, signature in pasted.items() if error not in folded}
    overlaps = _Overlaps(pasted)
    for error in signatures.keys() - pasted.keys() - folded.keys():
        folded[error] = overlaps.of(signatures[error]) or error
    reports = [report._replace(id=folded.get(report.id, report.id)) for report in reports]
    examples = _examples(reports, signatures)
    reports += _bare_reports(iter(questions), pasted, reports, patterns, workers)

    errors = pd.DataFrame(
        [(error, signatures[error], example) for error, example in sorted(examples.items())],
        columns=["id", "signature", "example"],
        dtype="str",
    )
    reports.sort(key=lambda report: (report.post_id, report.id, -report.score, report.line))
    types = {"post_id": "int64", "id": "str", "line": "str", "score": "float64"}
    table = pd.DataFrame(reports, columns=Found._fields)[list(types)].astype(types)
    return errors, table.drop_duplicates(["post_id", "id"], ignore_index=True)


def error_matcher(errors: pd.DataFrame, patterns: Sequence[Pattern] = ()) -> Callable[[str], list[str]]:
    """The function from a question to the known errors (id, signature) in it: marked, bare or cut short."""
    known = dict(zip(errors["id"].tolist(), errors["signature"].tolist(), strict=True))
    messages, overlaps = KnownMessages(known.items()), cache(lambda: _Overlaps(known))

    def match(text: str) -> list[str]:
        ids = [
            e.id if e.id in known else _wrapped(e.signature, known) or overlaps().of(e.signature)
            for e, _, _ in question_errors("", text, patterns)
        ]
        ids += [error.id for error in messages.find(text, patterns)]
        return list(dict.fromkeys(filter(None, ids)))

    return match


def _signatures(reports: Iterable[Found]) -> dict[str, str]:
    """Each error's commonest signature, among those that name its kind if any does."""
    counts = Counter((report.id, report.signature) for report in reports)
    ranked = sorted(
        counts, key=lambda p: (not split_kind(p[1])[0], -counts[p], len(p[1]), p[1]), reverse=True
    )
    return dict(ranked)


def _examples(reports: Iterable[Found], signatures: Mapping[str, str]) -> dict[str, str]:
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
    questions: Iterator[tuple[int, str]],
    signatures: Mapping[str, str],
    reports: Iterable[Found],
    patterns: Sequence[Pattern],
    workers: int,
) -> list[Found]:
    reported = defaultdict(list)
    for report in reports:
        reported[report.post_id].append(report.id)
    asked = ((post_id, text, reported.get(post_id, [])) for post_id, text in questions)
    jobs = iter(lambda: list(islice(asked, _QUESTIONS_A_JOB)), [])
    search = partial(bare_lines, known=tuple(signatures.items()), patterns=patterns)
    return list(chain.from_iterable(in_processes(search, jobs, workers)))
