"""How long a wait lasts, when some of the waits have not ended yet."""

from __future__ import annotations

import numpy as np
import pandas as pd

from graphkit.analysis.statistics.shares import CONFIDENCE, normal_bound

_HALF = 0.5 + 1e-9  # A product of fractions that is exactly a half may come out a little above it.


def survival_curves(waits: pd.DataFrame) -> pd.DataFrame:
    """The share of each `group` that still waits after each `time` at which a wait `ended`.

    This is the estimator of Kaplan and Meier (1958). A wait that has not ended counts for as long as it has
    lasted. `low` and `high` are the 95% limits by Greenwood's variance, on the log-log scale.
    """
    steps = waits.groupby(["group", "time"], as_index=False).agg(
        leaving=("ended", "size"), ended=("ended", "sum")
    )
    steps["at_risk"] = steps[::-1].groupby("group")["leaving"].cumsum()
    steps = steps[steps["ended"] > 0].astype({"ended": float, "at_risk": float})
    staying = steps["at_risk"] - steps["ended"]
    waiting = (staying / steps["at_risk"]).groupby(steps["group"]).cumprod()
    variance = (steps["ended"] / (steps["at_risk"] * staying)).groupby(steps["group"]).cumsum()
    spread = np.exp(normal_bound(CONFIDENCE) * np.sqrt(variance) / -np.log(waiting.where(waiting > 0)))
    return steps[["group", "time"]].assign(waiting=waiting, low=waiting**spread, high=waiting ** (1 / spread))


def median_waits(waits: pd.DataFrame) -> pd.DataFrame:
    """For each group, the first time at which half of the waits have ended: NaN if that is never reached.

    `low` and `high` are the times at which the limits of the curve reach a half (Brookmeyer and Crowley,
    1982). Leaving out the two waits that go on would halve this median:

    >>> waits = pd.DataFrame({"group": 0, "time": [1, 2, 4, 9, 9], "ended": [True] * 3 + [False] * 2})
    >>> median_waits(waits).to_dict("records")
    [{'median': 4.0, 'low': 1.0, 'high': nan}]
    """
    curves = survival_curves(waits)
    reached = {
        name: curves["time"].where(curves[curve] <= _HALF).astype(float)
        for name, curve in (("median", "waiting"), ("low", "low"), ("high", "high"))
    }
    return pd.DataFrame(reached).groupby(curves["group"]).min().reindex(waits["group"].unique())
