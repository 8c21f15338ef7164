"""Which fields each report's table shows, and how."""

from __future__ import annotations

from graphkit.cli.output import Column

_CHAIN_ENDS = 3


def duration(hours: float) -> str:
    """
    >>> duration(0.5), duration(5.2), duration(100)
    ('30 min', '5 h', '4 d')
    """
    return f"{hours * 60:.0f} min" if hours < 1 else f"{hours:.0f} h" if hours < 48 else f"{hours / 24:.0f} d"


def _chain(numbers: list[int]) -> str:
    steps = list(map(str, numbers))
    if len(steps) > 2 * _CHAIN_ENDS + 1:
        steps[_CHAIN_ENDS:-_CHAIN_ENDS] = ["…"]
    return " → ".join(steps)


def _people(usernames: list[str | None]) -> str:
    return ", ".join(dict.fromkeys(filter(None, usernames))) or "-"


_OUTCOMES = [
    Column("topics"),
    Column("accepted"),
    Column("inferred"),
    Column("solved_share", "solved", "{:.0%}".format),
    Column("trend", show="{:.1f}×".format, spare=True),
    Column("top_resolvers", "top resolvers", spare=True),
    Column("median_hours_to_solution", "time to fix", duration, spare=True),
]
RESOLVERS = [
    Column("rank", "#"),
    Column("username"),
    Column("score", show="{:.1f}".format),
    Column("accepted"),
    Column("inferred"),
    Column("self_solved", "self solved"),
    Column("topics_answered", "topics answered"),
    Column("solve_rate", "solve rate", "{:.0%}".format),
    Column("people_helped", "people helped", spare=True),
    Column("last_active", "last active", spare=True),
    Column("median_hours_to_answer", "time to answer", duration, spare=True),
    Column("pagerank", "PageRank", "{:.4f}".format, spare=True),
    Column("betweenness", show="{:.4f}".format, spare=True),
]
CHAINS = [
    Column("topic_id", "topic"),
    Column("title"),
    Column("length"),
    Column("solution"),
    Column("post_numbers", "posts", _chain),
    Column("usernames", "people", _people, spare=True),
]
SOLUTIONS = [
    Column("topic_id", "topic"),
    Column("title", spare=True),
    Column("post_number", "post"),
    Column("username"),
    Column("basis"),
    Column("confidence"),
    Column("evidence"),
]
ERRORS = [Column("id"), Column("signature"), *_OUTCOMES, Column("last_seen", "last seen", spare=True)]
CLUSTERS = [
    Column("id"),
    Column("label"),
    *_OUTCOMES[:4],
    Column("error_topics", "with errors", spare=True),
    Column("main_errors", "main error", lambda errors: errors[0] if errors else "-", spare=True),
    *_OUTCOMES[4:],
    Column("cited_fix_topic_id", "cited fix", spare=True),
]
_SUBJECT = [Column("detail", "finding")]
GAPS = {
    "unsolved_error": (
        "Recurring errors with no solution",
        [
            Column("error_id", "id", spare=True),
            Column("subject", "error"),
            *_SUBJECT,
            Column("people", "ask"),
        ],
    ),
    "solved_elsewhere": (
        "Open topics whose error was solved elsewhere",
        [Column("topic_id", "topic"), Column("subject", "title"), *_SUBJECT, Column("people", "solved by")],
    ),
    "one_person": (
        "Clusters that rest on one person",
        [Column("cluster_id", "id"), Column("subject", "cluster"), *_SUBJECT, Column("people", "who")],
    ),
    "resolvers_left": (
        "Clusters that rest on people who have left",
        [Column("cluster_id", "id"), Column("subject", "cluster"), *_SUBJECT, Column("people", "who")],
    ),
    "rising_error": (
        "Errors on the rise",
        [
            Column("error_id", "id", spare=True),
            Column("subject", "error"),
            *_SUBJECT,
            Column("people", "ask"),
        ],
    ),
}
