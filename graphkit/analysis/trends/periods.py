"""Calendar periods in UTC. Each is a number, so that the one before it is that number less one."""

from __future__ import annotations

from typing import NamedTuple

import pandas as pd

MONTHS = {"year": 12, "quarter": 3, "month": 1}

_TICK = pd.Timedelta(milliseconds=1)


class Calendar(NamedTuple):
    """
    >>> quarters = Calendar("quarter")
    >>> quarters.name(quarters.period_of(pd.Timestamp("2024-01-31", tz="UTC")) - 1)
    '2023-Q4'
    """

    unit: str

    def periods_of(self, times: pd.Series) -> pd.Series:
        return ((times.dt.year * 12 + times.dt.month - 1) // MONTHS[self.unit]).astype("Int64")

    def period_of(self, time: pd.Timestamp) -> int:
        return int(self.periods_of(pd.Series([time])).iloc[0])

    def start(self, period: int) -> pd.Timestamp:
        year, month = divmod(period * MONTHS[self.unit], 12)
        return pd.Timestamp(year=year, month=month + 1, day=1, tz="UTC")

    def end(self, period: int) -> pd.Timestamp:
        """Its last moment."""
        return self.start(period + 1) - _TICK

    def named(self, name: str) -> int:
        """The period that has this name."""
        year, _, within = name.partition("-")
        return int(year) * 12 // MONTHS[self.unit] + int(within.lstrip("Q") or 1) - 1

    def name(self, period: int) -> str:
        start = self.start(period)
        within = {"year": "", "quarter": f"-Q{start.quarter}", "month": f"-{start.month:02}"}
        return f"{start.year}{within[self.unit]}"
