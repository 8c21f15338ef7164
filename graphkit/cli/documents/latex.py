"""Parts of a LaTeX document. Tables need the packages array, booktabs and longtable."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence

from graphkit.cli.documents.table import TextColumn, indent_of
from graphkit.text.blocks import Block
from graphkit.text.latex import NON_LATIN, code_line, escaped, width

# Widths are in ems of the table's font. The line is that of the article class, which is narrower than most.
_LINE = 41
_SIZES = {"footnotesize": _LINE, "scriptsize": 44}
_GAP = 0.8
_SLACK = 0.4  # For columns that are wider than estimated.
_LONGEST_UNWRAPPED = 11
_ROOMY_TEXT, _NARROWEST_TEXT = 11, 7
_LINES_A_PAGE = 45
_MINUS = re.compile(r"^-(?=[\d.]+$)")


def heading(text: str, url: str | None = None) -> str:
    return _whole(rf"\subsubsection*{{\raggedright {escaped(text)}}}")


def paragraph(text: str, url: str | None = None) -> str:
    return _whole(rf"{{\small\raggedright\noindent {escaped(text)}\par}}\smallskip")


def post(blocks: Sequence[Block], base_url: str | None) -> str:
    parts = "\n\n".join(part for block in blocks for part in _paragraphs(block))
    return _whole(f"\\begin{{quote}}\\small\\raggedright\n{parts}\n\\end{{quote}}") if parts else ""


def fits(columns: Sequence[TextColumn]) -> bool:
    return _needed(columns, _ROOMY_TEXT) <= _LINE


def table(columns: Sequence[TextColumn]) -> str:
    """A `tabular`, which can stand in a float, or a `longtable` if it would not fit on a page."""
    specs, widths = zip(*_layout(columns), strict=True)
    rows = list(zip(*(column.cells for column in columns), strict=True))
    heights = [max(map(_lines, row, widths)) for row in rows]
    is_long, wraps = sum(heights) > _LINES_A_PAGE, max(heights) > 1
    needed = _needed(columns, _NARROWEST_TEXT)
    size = next((size for size, line in _SIZES.items() if needed <= line), "tiny")
    lines = [
        r"% Needs \usepackage{array,booktabs,longtable}",
        rf"\begingroup\{size}\setlength{{\tabcolsep}}{{{_GAP / 2}em}}",
        r"\begin{longtable}{@{}" if is_long else r"\noindent\begin{tabular}{@{}",
        *(f"  {spec}" for spec in specs),
        r"@{}}\toprule",
        _row([column.heading for column in columns]),
        r"\midrule" + r"\endhead" * is_long,
        (" \\addlinespace[0.3em]\n" if wraps else "\n").join(map(_row, rows)),
        r"\bottomrule",
        (r"\end{longtable}" if is_long else r"\end{tabular}\par\medskip") + r"\endgroup",
    ]
    return _whole("\n".join(lines))


def _lines(cell: str, room: float) -> int:
    """Lines that wrap are seldom full."""
    return math.ceil(1.2 * width(cell) / room) if width(cell) > room else 1


def _layout(columns: Sequence[TextColumn]) -> Iterator[tuple[str, float]]:
    """Each column's specification and width. Long text shares what the others leave of the line."""
    natural = [_natural(column) for column in columns]
    gaps = _GAP * (len(columns) - 1)
    is_crowded = _needed(columns, _NARROWEST_TEXT) > max(_SIZES.values())  # Then every column must give way.
    wraps = [sum(natural) + gaps > _LINE and (is_crowded or _is_long(column)) for column in columns]
    fixed = gaps + _SLACK + sum(own for own, wrap in zip(natural, wraps, strict=True) if not wrap)
    weights = [_weight(column) * wrap for column, wrap in zip(columns, wraps, strict=True)]
    if is_crowded:
        weights = [min(own, _NARROWEST_TEXT) for own in natural]
    for column, own, weight in zip(columns, natural, weights, strict=True):
        side = r">{\raggedleft\arraybackslash}" if column.is_number else r">{\raggedright\arraybackslash}"
        if weight:
            share = math.floor(1000 * weight / sum(weights)) / 1000
            yield (
                rf"{side}p{{{share}\dimexpr\linewidth-{fixed:.1f}em\relax}}",
                max(share * (_LINE - fixed), 1),
            )
        elif width(column.heading) > own:
            yield f"{side}p{{{own:.1f}em}}", own
        else:
            yield "r" if column.is_number else "l", own


def _natural(column: TextColumn) -> float:
    """The width that keeps each cell on one line. A heading may take several."""
    return max(1, *(width(text) + indent_of(text) for text in [*column.heading.split(), *column.cells]))


def _is_long(column: TextColumn) -> bool:
    return _natural(column) > _LONGEST_UNWRAPPED


def _weight(column: TextColumn) -> float:
    return math.sqrt(max(sum(map(width, column.cells)) / len(column.cells), _NARROWEST_TEXT))


def _needed(columns: Sequence[TextColumn], for_text: float) -> float:
    widths = (min(_natural(column), for_text) if _is_long(column) else _natural(column) for column in columns)
    return sum(widths) + _GAP * (len(columns) - 1)


def _row(cells: Sequence[str]) -> str:
    return " & ".join(map(_cell, cells)) + r" \\"


def _cell(text: str) -> str:
    if text == "-":
        return "--"
    return r"\quad " * indent_of(text) + escaped(_MINUS.sub("−", text))


def _paragraphs(block: Block) -> Iterator[str]:
    lines = block.text.split("\n")
    if block.kind == "code":
        yield "{\\footnotesize\\ttfamily\\parskip=0pt\n" + "\\par\n".join(map(code_line, lines)) + "\\par}"
    elif block.kind == "prose":
        yield from filter(None, map(escaped, lines))
    elif block.kind == "quote":
        yield from (rf"\textit{{{line}}}" for line in map(escaped, lines) if line)
    else:
        yield escaped("[image]" if block.kind == "image" else f"[{block.title or block.url}]")


def _whole(part: str) -> str:
    """A part that can be pasted by itself."""
    return f"{NON_LATIN}\n{part}" if r"\nonlatin{" in part else part
