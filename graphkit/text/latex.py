r"""Writes forum text as LaTeX in which it stays text, and which pdfLaTeX compiles without any package.

What its fonts lack becomes `\nonlatin{the text}{[its script]}`. `NON_LATIN` makes that print the second.
"""

from __future__ import annotations

import re
import unicodedata
from itertools import groupby

from graphkit.text.safe import printable

NON_LATIN = r"\providecommand{\nonlatin}[2]{#2}"

_GREEK = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi"
_WRITTEN = {
    **{each: f"\\{each}" for each in "#$%&_{}"},
    **{each: f"{{{each}}}" for each in "[]*"},  # After a line's end, these would be read as its options.
    **{
        each: f"\\{name}{{}}"
        for each, name in zip(
            "\\^~<>|`'…†•°×±§©®™€£·ßæÆœŒøØłŁı¿¡",
            """
            textbackslash textasciicircum textasciitilde textless textgreater textbar textasciigrave
            textquotesingle dots dag textbullet textdegree texttimes textpm S copyright textregistered
            texttrademark texteuro pounds textperiodcentered ss ae AE oe OE o O l L i textquestiondown
            textexclamdown
            """.split(),  # noqa: SIM905
            strict=True,
        )
    },
    **dict(zip("đĐðþÞ⁄", "d D d th Th /".split(), strict=True)),  # noqa: SIM905
    **{each: f"$\\{name}$" for each, name in zip("αβγδεζηθικλμνξ", _GREEK.split(), strict=True)},
    "π": r"$\pi$",
    "ρ": r"$\rho$",
    "σ": r"$\sigma$",
    "τ": r"$\tau$",
    "φ": r"$\phi$",
    "ω": r"$\omega$",
    "→": r"$\rightarrow$",
    "←": r"$\leftarrow$",
    "≤": r"$\leq$",
    "≥": r"$\geq$",
    "≈": r"$\approx$",
    "‘": "{`}",
    "’": "{'}",
    "“": "{``}",
    "”": "{''}",
    "„": "{,}{,}",
    "«": "{``}",
    "»": "{''}",
    "–": "{--}",
    "—": "{---}",
    "−": "$-$",
    "↵": r"$\hookleftarrow$",
    "‐": "-",
    '"': r"\texttt{\char34}",
}
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327",
        "`'^~=u.\"rHvc",
        strict=True,
    )
)
_TABLE = str.maketrans(_WRITTEN)
_DOTLESS = {"i": r"\i", "j": r"\j"}
_LIGATURE = re.compile(r"(?<=-)(?=-)|(?<=,)(?=,)")
# Where a long word, such as a path, may be broken: after a mark, before a capital, or else anywhere.
_PIECE = re.compile(r".{1,12}?(?:[/\\_.,:=(-](?![/:])|(?<=[a-z])(?=[A-Z])|$)|.{8}")
_LONGEST_UNBROKEN = 13
_NARROW, _WIDE = "ijlftr.,:;'’!|()[]/ -I", "mwMW%@…→—"


def escaped(text: str) -> str:
    r"""Text on one line.

    >>> print(escaped("50% of $x_1 --force, naïve Привет мир"))
    50\% of \$x\_1 -{}-force, na\"{\i}ve \nonlatin{Привет мир}{[Cyrillic]}
    """
    text = unicodedata.normalize("NFC", printable(" ".join(text.split())))
    parts = re.split(r"([^\x00-\x7f]+(?: [^\x00-\x7f]+)*)", text)
    return "".join(_beyond_ascii(part) if odd % 2 else _ascii(part) for odd, part in enumerate(parts))


def code_line(line: str) -> str:
    """A line of code, with its indentation."""
    line = line.expandtabs(4)
    return r"\mbox{}" + "~" * min(len(line) - len(line.lstrip()), 40) + escaped(line)


def width(text: str) -> float:
    """About how many ems the text takes. A script that is replaced by its name takes about as many."""
    return sum(
        0.35 if each in _NARROW else 0.9 if each in _WIDE else 0.76 if each.isupper() else 0.53
        for each in text
    )


def _ascii(text: str) -> str:
    def word(whole: str) -> str:
        pieces = _PIECE.findall(whole) if len(whole) > _LONGEST_UNBROKEN else [whole]
        return r"\allowbreak{}".join(_LIGATURE.sub("{}", piece.translate(_TABLE)) for piece in pieces)

    return " ".join(map(word, text.split(" ")))


def _beyond_ascii(text: str) -> str:
    """Spaces between characters that cannot be written go with them, so that a phrase is named once."""
    if sum(unicodedata.name(each, "").startswith("GREEK") for each in text) > 2:
        return _non_latin(text)  # Words, and not the symbols of a formula.
    runs = ["".join(run) for _, run in groupby(text, lambda each: each == " " or _character(each) is None)]
    return "".join(
        _non_latin(run)
        if run.strip() and _character(run.strip()[0]) is None
        else "".join(_character(c) or "" for c in run)
        for run in runs
    )


def _character(each: str) -> str | None:
    """None if the fonts lack it. An accent that they lack is dropped from its letter."""
    if each in _WRITTEN or each.isascii():
        return _WRITTEN.get(each, each)
    if unicodedata.name(each, "").startswith(("ZERO WIDTH", "SOFT", "VARIATION", "COMBINING")):
        return ""
    parts = unicodedata.normalize("NFKD", each)
    base = "".join(part for part in parts if not unicodedata.combining(part))
    if not base.strip() or not all(part.isascii() or part in _WRITTEN for part in base):
        return None
    written = base.translate(_TABLE)
    accent = next((_ACCENTS[part] for part in parts if part in _ACCENTS), None)
    if accent is None or not (base.isascii() and base.isalpha() and len(base) == 1):
        return written
    return f"\\{accent}{{{_DOTLESS.get(base, base)}}}"


def _non_latin(text: str) -> str:
    letter = next((each for each in text if each.isalpha()), None)
    script = unicodedata.name(letter, "symbol").split(" ")[0].split("-")[0] if letter else "symbol"
    name = script if script in ("CJK", "symbol") else script.capitalize()
    before, after = " " * text.startswith(" "), " " * text.endswith(" ")
    return f"{before}\\nonlatin{{{text.strip()}}}{{[{name}]}}{after}"
