"""Checks the arguments of the library's public functions against their annotations.

A value is converted where its meaning is plain: NumPy's numbers, `109.0` from a column with gaps, a Series
for a list, an exception for its message. A number is a count, and so never negative, unless it may also be
text, as an id may. An `Option` in the annotation can set other bounds.
"""

from __future__ import annotations

import difflib
import inspect
import os
import reprlib
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, wraps
from inspect import Parameter
from math import inf
from numbers import Real
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Protocol, TypeVar, Union, cast, get_args, get_origin

from graphkit.exceptions import BadArgument
from graphkit.local_paths import local_path, with_home

Function = TypeVar("Function", bound=Callable[..., Any])

_PATHS = (Path, os.PathLike)
_LISTS = (list, tuple, set, Sequence, Collection, Iterable)
_YES = ("true", "yes", "y", "on", "1")
_IN_WORDS: dict[Any, str] = {
    bool: "True or False",
    int: "a whole number",
    float: "a number",
    str: "text",
    **dict.fromkeys(_PATHS, "a path"),
    **dict.fromkeys((dict, Mapping), "a dict"),
}


class _Misfit(Exception):
    """A value is not of the kind that was asked for."""


def checked(function: Function, keywords: Mapping[str, Parameter] | None = None) -> Function:
    """Make a function raise BadArgument for a wrong argument, and expand `~` in its paths.

    `keywords` are those that its `**` parameter takes. None, False and NaN, which say "nothing", are passed
    on whatever the annotation says, and are only blamed if the call then fails.
    """
    name = f"{function.__qualname__.removesuffix('.__init__')}()"

    @cache
    def declared() -> inspect.Signature:
        return _declared(function, keywords or {})

    @wraps(function)
    def checking(*arguments: Any, **options: Any) -> Any:
        call, doubts = _bound(name, declared(), arguments, options), []
        for key, value in call.arguments.items():
            hint = declared().parameters[key].annotation
            try:
                call.arguments[key] = _fitted(value, hint)
            except _Misfit:
                fault = BadArgument(f"`{key}` of {name} must be {_in_words(hint)}, not {_shown(value)}.")
                if not _says_nothing(value):
                    raise fault from None
                doubts.append(fault)
        try:
            return function(*call.args, **call.kwargs)
        except (TypeError, ValueError, AttributeError) as error:
            if doubts:
                raise doubts[0] from error
            raise

    return cast(Function, checking)


def _declared(function: Callable[..., Any], keywords: Mapping[str, Parameter]) -> inspect.Signature:
    """The signature, with its annotations evaluated and `keywords` in place of its `**` parameter."""
    given, names = inspect.signature(function).parameters, inspect.unwrap(function).__globals__
    own = [p.replace(annotation=_evaluated(p, names)) for p in given.values() if p.kind != p.VAR_KEYWORD]
    more = [p for p in keywords.values() if p.name not in given and len(own) < len(given)]
    return inspect.Signature([*own, *more])


def _evaluated(parameter: Parameter, names: dict[str, Any]) -> Any:
    if not isinstance(text := parameter.annotation, str):
        return Any if text is parameter.empty else text
    if "pd." in text:  # Many modules import pandas only for the type checker.
        import pandas as pd

        names = {**names, "pd": pd}
    try:
        return eval(text, names)
    except NameError:
        return Any


def _bound(
    name: str, declared: inspect.Signature, arguments: Sequence[Any], options: Mapping[str, Any]
) -> inspect.BoundArguments:
    known = [key for key in declared.parameters if key != "self"]
    if unknown := [key for key in options if key not in declared.parameters]:
        close = "".join(f" Did you mean `{key}`?" for key in difflib.get_close_matches(unknown[0], known, 1))
        raise BadArgument(
            f"There is no option `{unknown[0]}` for {name}.{close} It takes: {', '.join(known) or 'none'}."
        )
    try:
        return declared.bind(*arguments, **options)
    except TypeError as error:
        placed = [key for key in known if declared.parameters[key].kind != Parameter.KEYWORD_ONLY]
        raise BadArgument(f"{name}: {error}. By position it takes: {', '.join(placed) or 'none'}.") from None


def _kinds(hint: Any) -> list[Any]:
    """The alternatives that an annotation allows."""
    if get_origin(hint) is Annotated:
        return _kinds(get_args(hint)[0])
    if get_origin(hint) in (Union, UnionType):
        return [kind for part in get_args(hint) for kind in _kinds(part)]
    return [hint]


def _bounds(hint: Any) -> tuple[float, float]:
    """The least and the greatest number that an annotation allows."""
    if not {int, float} & {*_kinds(hint)} or str in _kinds(hint):
        return -inf, inf
    option = get_args(hint)[-1] if get_origin(hint) is Annotated else None
    return getattr(option, "least", None) or 0, getattr(option, "most", None) or inf


def _fitted(value: Any, hint: Any) -> Any:
    """The value as the first alternative that it is or, failing that, the first that it can stand for."""
    kinds, (least, most) = _kinds(hint), _bounds(hint)
    if any((get_origin(kind) or kind) in _PATHS for kind in kinds):
        if isinstance(value, str | os.PathLike):
            return _path(value)
        kinds = [kind for kind in kinds if kind is not str]
    for kind in sorted(kinds, key=lambda kind: (type(value) is not kind, kind is str)):
        with suppress(_Misfit):
            fitted = _as(value, kind)
            if not isinstance(fitted, Real) or least <= float(fitted) <= most:
                return fitted
    raise _Misfit


def _path(value: Any) -> str | Path:
    """Text stays text, for it may also be `-`, an address or a query."""
    if not isinstance(text := os.fspath(value), str) or "\0" in text:
        raise _Misfit
    return with_home(text) if isinstance(value, str) else local_path(text)


def _as(value: Any, kind: Any) -> Any:
    origin = get_origin(kind) or kind
    if origin in _SCALARS:
        return _SCALARS[origin](value)
    if origin in _LISTS:
        return _several(value, origin, (*get_args(kind), Any)[0])
    if origin is Literal:
        fits = isinstance(value, str | int) and value in get_args(kind)
    elif origin is Any or not isinstance(origin, type):
        fits = True
    elif Protocol in origin.__bases__:
        fits = all(hasattr(value, member) for member in vars(origin) if member[0] != "_")
    else:  # A row of a DataFrame is no Mapping, but acts as one.
        fits = isinstance(value, origin) or (origin is Mapping and hasattr(value, "keys"))
    if not fits:
        raise _Misfit
    return value


def _several(value: Any, origin: Any, each: Any) -> Any:
    is_one_thing = isinstance(value, str | bytes | Mapping) or getattr(value, "ndim", 1) != 1
    if is_one_thing or not isinstance(value, Iterable):
        raise _Misfit
    if origin is Iterable and isinstance(value, Iterator):  # It may be long, and can be read only once.
        return (_streamed(member, each) for member in value)
    return [member if _says_nothing(member) else _fitted(member, each) for member in value]


def _streamed(member: Any, hint: Any) -> Any:
    try:
        return _several([member], list, hint)[0]
    except _Misfit:
        raise BadArgument(f"Each item must be {_in_words(hint)}, not {_shown(member)}.") from None


def _flag(value: Any) -> bool:
    if isinstance(value, str):
        if value and value.lower() not in _YES:  # Python would take "no" for true.
            raise _Misfit
    elif isinstance(value, Iterable) or not (value is None or hasattr(value, "__float__")):
        raise _Misfit
    return bool(value)


def _number(value: Any) -> Any:
    if isinstance(value, bool) or not isinstance(value, Real) or value != value:
        raise _Misfit
    return value


def _whole_number(value: Any) -> int:
    if abs(_number(value)) > sys.maxsize or value % 1:
        raise _Misfit
    return int(value)


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value.encode(errors="replace").decode()  # Arrow refuses what stands for undecodable bytes.
    has_words = any("__str__" in vars(kind) for kind in type(value).__mro__[:-1]) and not isinstance(
        value, Iterable
    )
    if isinstance(value, bool) or not (has_words or isinstance(value, Real)) or _says_nothing(value):
        raise _Misfit
    return str(value)


_SCALARS: dict[Any, Callable[[Any], Any]] = {bool: _flag, int: _whole_number, float: _number, str: _text}


def _says_nothing(value: Any) -> bool:
    pandas = sys.modules.get("pandas")
    is_nan = isinstance(value, float) and value != value
    return value is None or value is False or is_nan or bool(pandas and pandas.isna(value) is True)


def _in_words(hint: Any) -> str:
    least, most = _bounds(hint)
    words: list[str] = []
    for kind in _kinds(hint):
        origin = get_origin(kind) or kind
        if origin is Literal:
            words += map(repr, get_args(kind))
        elif origin in _LISTS:
            words.append("a list of such")
        elif origin in (int, float) and least > -inf:
            words.append(f"{_IN_WORDS[origin]} from {least:g} " + (f"to {most:g}" if most < inf else "up"))
        elif Protocol in getattr(origin, "__bases__", ()):  # Its docstring says what has its members.
            words.append(str(origin.__doc__).replace("A ", "a ", 1).rstrip("."))
        elif origin is not NoneType:
            words.append(_IN_WORDS.get(origin) or f"a {origin.__name__}")
    *others, last = dict.fromkeys(words)
    return f"{', '.join(others)} or {last}" if others else last


def _shown(value: Any) -> str:
    is_plain = value is None or isinstance(value, str | bytes | int | float | list | tuple)
    return reprlib.repr(value) if is_plain else f"a value of type {type(value).__name__}"
