"""The config file: a forum's own error patterns and category names, in TOML."""

import codecs
import re
import tomllib
from pathlib import Path
from typing import Any, cast

import msgspec

from graphkit.exceptions import BadInput
from graphkit.text.errors.patterns import Pattern
from graphkit.text.typography import as_typed

MAX_BYTES = 1_000_000

_DOUBLE_QUOTED_REGEX = re.compile(r'regex *= *"[^"\n\\]*\\[^\\"]')  # TOML reads its backslash as an escape.


class Config(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What a config file sets. A graph's manifest keeps it, so that `ask` reads errors as the build did."""

    patterns: tuple[Pattern, ...] = ()
    categories: dict[int, str] = {}


def load_config(path: Path | None) -> Config:
    """Read a config file, or give the defaults for None. Raises BadInput for any mistake in it."""
    if path is None:
        return Config()
    settings = _read_toml(path)
    entries, names = settings.pop("patterns", []), settings.pop("categories", {})
    if settings:
        raise BadInput(f"{path}: unknown setting `{min(settings)}`; expected [[patterns]] or [categories]")
    if not isinstance(entries, list):
        raise BadInput(f"{path}: begin each pattern with [[patterns]], in double brackets")
    patterns = []
    for number, entry in enumerate(entries, 1):
        try:
            patterns.append(msgspec.convert(entry, Pattern))
        except msgspec.ValidationError as error:
            cause = str(error).replace("`$.", "`")  # msgspec documents its paths, such as `$.regex`.
            raise BadInput(f"{path}: pattern {number}: {cause}") from None
    return Config(tuple(patterns), _category_names(path, names))


def _category_names(path: Path, names: object) -> dict[int, str]:
    for key, name in names.items() if isinstance(names, dict) else [("", None)]:
        if not (re.fullmatch(r"[0-9]{1,15}", key) and isinstance(name, str) and name.strip()):
            raise BadInput(
                f'{path}: [categories] {key}: write an id and a name on each line, as in 5 = "Vision"'
            )
    return {int(key): name.strip() for key, name in cast(dict[str, str], names).items()}


def _read_toml(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadInput(f"{path}: cannot read the config file: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise BadInput(f"{path}: a config file may hold at most {MAX_BYTES:,} bytes")
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if wide else "utf-8-sig")
        return _parsed(text)
    except UnicodeDecodeError as error:
        raise BadInput(f"{path}: byte {error.start} is not valid text; save the file as UTF-8") from None
    except tomllib.TOMLDecodeError as error:
        hint = "; write a regex in 'single quotes'" if _DOUBLE_QUOTED_REGEX.search(text) else ""
        raise BadInput(f"{path}: not valid TOML: {error}{hint}") from None
    except RecursionError:
        raise BadInput(f"{path}: nested too deeply to be a config file") from None


def _parsed(text: str) -> dict[str, Any]:
    """Text from a web page or a word processor may have no-break spaces and curly quotes as its syntax."""
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return tomllib.loads(as_typed(text))
