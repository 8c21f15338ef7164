"""Makes a method of `Graph` of each report."""

from __future__ import annotations

import inspect
from functools import cached_property
from typing import Any

from graphkit.arguments import checked
from graphkit.reports import REPORTS, find_report
from graphkit.reports.filters import FILTERS


class ReportMethod:
    """A report as a method of `Graph` that also takes the filters. Its module is imported on first use."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __get__(self, graph: object, owner: type | None = None) -> Any:
        return self._function.__get__(graph, owner)

    @cached_property
    def _function(self) -> Any:
        report = find_report(self._name)
        own = {parameter.name: parameter for parameter in report.parameters}

        def method(self: Any, *arguments: Any, **options: Any) -> Any:
            filters = {name: options.pop(name) for name in options.keys() - own.keys()}
            return report(self.where(**filters).tables, *arguments, **options)

        # `checked` needs the parameters' annotations. What `help` and the reference show goes without them.
        first, *_, last = inspect.signature(method).parameters.values()
        parameters = [
            first.replace(annotation=first.empty),
            *own.values(),
            last.replace(name="filters", annotation=last.empty),
        ]
        method.__name__, method.__qualname__ = self._name, f"Graph.{self._name}"
        method.__doc__ = f"{REPORTS[self._name]}\n\n{inspect.getdoc(report.function) or ''}".strip()
        method.__dict__["__signature__"] = inspect.Signature(parameters)
        public = checked(method, FILTERS)
        public.__annotations__ = {"return": report.function.__annotations__["return"]}
        public.__dict__["__signature__"] = inspect.Signature(
            [p.replace(annotation=p.empty) for p in parameters]
        )
        return public
