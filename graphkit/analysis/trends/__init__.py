"""Outcomes, waits and people, period by period and group by group. See docs/trends.md."""
