"""What all figures share: their width, their style, and files that depend only on the data."""

from __future__ import annotations

import io
import os
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from graphkit.backends.figures.lettering import Lettering

WIDTH = 3.3  # Inches: one column of a paper.
TEXT_WIDTH = 222  # Points of that width which a line of text may fill.
SMALL, NORMAL = 7, 8  # Sizes of type.
LINE = 1.25 * SMALL / 72  # The inches that a line of small type takes.

_STYLE = {
    "font.size": SMALL,
    "text.parse_math": False,
    "axes.titlesize": SMALL,
    "axes.titlelocation": "left",
    "axes.titlepad": 3,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.linewidth": 0.6,
    "axes.axisbelow": True,
    "grid.color": "#e4e4e4",
    "grid.linewidth": 0.5,
    "lines.linewidth": 1,
    "lines.markersize": 3,
    "lines.markeredgewidth": 0.7,
    "hatch.linewidth": 0.5,
    "legend.frameon": False,
    "legend.handlelength": 1.5,
    "legend.handletextpad": 0.5,
    "legend.columnspacing": 1,
    "legend.labelspacing": 0.3,
    "legend.borderpad": 0,
    "legend.borderaxespad": 0.3,
    "savefig.dpi": 300,
    "svg.fonttype": "none",  # Text stays text, which can be searched and edited.
    "svg.hashsalt": "graphkit",  # Ids would otherwise be random.
    "pdf.fonttype": 42,  # Publishers refuse Type 3 fonts.
}
_UNDATED = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}


@contextmanager
def house_style() -> Iterator[None]:
    """graphkit's settings in place of the user's, which are back afterwards."""
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not support")
        yield


class Plot(Figure):
    """A `Figure` that pyplot knows nothing of, and that a notebook shows all the same."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**{"figsize": (WIDTH, WIDTH), "layout": "constrained", **options})
        self.lettering = Lettering()

    def head(self, title: str, filters: Mapping[str, str], height: float) -> None:
        """Give it a title that names its filters, above a body of so many inches."""
        scope = "; ".join(f"{name} {value}" for name, value in filters.items())
        words = self.lettering.fitted(f"{title} ({scope})" if scope else title, TEXT_WIDTH, NORMAL, lines=3)
        self.suptitle(words["s"], x=0.015, ha="left", fontsize=NORMAL, fontfamily=words["fontfamily"])
        self.set_size_inches(WIDTH, round(height + 0.1 + LINE * (1 + words["s"].count("\n")), 2))

    def panels(self, count: int) -> list[Axes]:
        """Axes below each other, with one horizontal scale."""
        panels = list(self.subplots(count, sharex=True, squeeze=False)[:, 0])
        for axes in panels:
            axes.tick_params(labelsize=SMALL, length=2, width=0.6, pad=2)
        return panels

    def savefig(self, fname: Any, **options: Any) -> None:
        """As `Figure.savefig`, without the date in the file."""
        suffix = Path(fname).suffix[1:] if isinstance(fname, str | os.PathLike) else ""
        undated = _UNDATED.get((options.get("format") or suffix).lower())
        with house_style():
            super().savefig(fname, **{"metadata": undated, **options})

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        image = io.BytesIO()
        self.savefig(image, format="png")
        return image.getvalue(), {"width": round(150 * self.get_figwidth())}
