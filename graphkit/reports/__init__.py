"""Reports select and shape what a graph holds. Each is one module, with a function of the same name.

The command, the `Graph` method and the reference pages all follow from that function and its line here.
"""

from __future__ import annotations

from importlib import import_module

from graphkit.reports.declaration import Report

# The summaries stand here, and not in the modules, so that `graphkit --help` need not import pandas.
REPORTS = {
    "stats": "Count topics, posts, users and outcomes.",
    "topics": "List every topic with its outcome: the table for a study.",
    "thread": "Show a whole thread, with each post's role and the fix.",
    "queue": "List the recent requests that wait for a helper.",
    "resolvers": "Rank people by problems resolved for others.",
    "chains": "List reply chains, or the ways in which threads reach a fix.",
    "solutions": "List accepted and confirmed solutions, with the evidence.",
    "errors": "List error signatures, most reported first.",
    "families": "List the groups of topics that share one problem, largest first.",
    "fixes": "List the remedies of families, best supported first, quoted with their code.",
    "clusters": "List the subjects that are mostly about errors.",
    "trends": "Compare outcomes, waiting times and people over time, or between groups.",
    "gaps": "Show what needs attention.",
}
PLOTTED = ("trends", "resolvers", "errors", "families", "chains")  # `backends.figures` can draw these.


def find_report(name: str) -> Report:
    report: Report = getattr(import_module(f"graphkit.reports.{name}"), name)
    return report
