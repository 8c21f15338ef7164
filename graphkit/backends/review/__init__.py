"""Takes a sample of threads out to be labelled, and brings the labels back into the graph folder."""

from __future__ import annotations

from pathlib import Path

import pandas as pd

from graphkit.backends.review.labels import Labels
from graphkit.backends.review.reading import labels_in
from graphkit.backends.review.sheet import sheet, write_sheet
from graphkit.exceptions import BadOption
from graphkit.model.tables import Tables
from graphkit.reports.reviewing import blind_threads, sample


def review(
    view: Tables, size: int, seed: int | str, write: Path | str | None, read: Path | str | pd.DataFrame | None
) -> pd.DataFrame:
    """The sample with the labels that it has so far or, after a `read`, the threads that this labelled."""
    if write is not None and read is not None:
        raise BadOption("Give either --write or --read.")
    labels = Labels(view)
    if read is None:
        threads = sample(view, size, seed)
    else:
        reviews = labels_in(read, view.whole)
        labels.save(reviews)
        threads = blind_threads(view.whole, list(reviews))
    rows = sheet(threads, list(map(labels.of, threads)), view.manifest.base_url)
    if write is not None:
        write_sheet(rows, Path(write))
    return rows
