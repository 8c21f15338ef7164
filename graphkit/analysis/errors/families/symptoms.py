"""The ways in which English says that a program fails, whatever the program."""

from __future__ import annotations

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

SYMPTOMS = {
    "crashes": r"crash|shuts? ?down|quits?\b|closes|killed",
    "hangs": r"freez|frozen|hangs?\b|stuck|not respond|unrespons|forever|endless|time[ds]? ?out",
    "is slow": r"slow|performance|\blag",
    "lacks memory": r"memory|alloc",
    "is blank": r"black|blank|white screen|empty|nothing",
    "is missing": r"missing|disappear|unavailable|invisible|"
    r"(?:not|n.t) (?:be )?(?:found|find|available|listed|show|appear|visible|display|see)",
}


def symptoms_in(texts: pd.Series) -> np.ndarray:
    """Texts by `SYMPTOMS`: whether each text names each.

    >>> symptoms_in(pd.Series(["It hung and crashed", "Cannot find the menu"])).nonzero()[1].tolist()
    [0, 5]
    """
    lowered = pc.utf8_lower(pa.array(texts, pa.large_string()))
    return np.column_stack([np.asarray(pc.match_substring_regex(lowered, way)) for way in SYMPTOMS.values()])
