"""The page's data as the text of script elements, which `readParcel` in `assets/js/data.js` reads back."""

from __future__ import annotations

import gzip
from typing import Any

import msgspec
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

_PACKED_FROM = 1_000_000  # Bytes of data. A smaller page keeps its data readable.


def table(rows: pd.DataFrame) -> dict[str, list[Any]]:
    """A frame as a list for each column, which packs better than rows do. Times become days."""
    columns = {}
    for name, values in rows.items():
        column = pa.array(values, from_pandas=True)
        if pa.types.is_timestamp(column.type):
            column = column.cast(pa.timestamp("ms")).cast(pa.date32()).cast(pa.string())
        elif pa.types.is_floating(column.type):
            column = pc.round(column, 5)
        columns[name] = column.to_pylist()
    return columns


def embedded(parcels: dict[str, Any]) -> list[tuple[str, str, str]]:
    """Each parcel's id, media type and text. No text holds `<`, so none can end its element."""
    encoded = {name: msgspec.json.encode(parcel) for name, parcel in parcels.items()}
    if sum(map(len, encoded.values())) < _PACKED_FROM:
        return [
            (name, "application/json", data.decode().replace("<", r"\u003c"))
            for name, data in encoded.items()
        ]
    return [
        (name, "application/gzip", ascii85(gzip.compress(data, 6, mtime=0))) for name, data in encoded.items()
    ]


def ascii85(data: bytes) -> str:
    """Ascii85 with `~` for `<`: a sixteenth shorter than Base64. `a85encode` would take seconds a page.

    >>> import base64
    >>> ascii85(b"The nib") == base64.a85encode(b"The nib").decode().replace("<", "~")
    True
    """
    padding = -len(data) % 4
    words = np.frombuffer(data + bytes(padding), ">u4")
    digits = (words[:, None] // 85 ** np.arange(4, -1, -1, dtype=np.uint32) % 85 + ord("!")).astype(np.uint8)
    return str(digits.tobytes()[: digits.size - padding], "ascii").replace("<", "~")
