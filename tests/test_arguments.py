"""Wrong calls of the library fail with one clear error, and loose but plain ones work."""

import inspect
import os
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import graphkit
from graphkit import Graph, GraphkitError
from graphkit.backends import neo4j
from graphkit.exceptions import BadArgument
from graphkit.reports.filters import FILTERS

ERROR = "CUDA out of memory"
PUBLIC = {
    f"{owner.__name__}.{name}": member
    for owner, names in ((graphkit, graphkit.__all__), (neo4j, neo4j.__all__), (Graph, vars(Graph)))
    for name in names
    if name[0] != "_" and inspect.isfunction(member := getattr(owner, name))
}


class Nonsense:
    pass


@pytest.fixture
def call(sample, tmp_path, monkeypatch):
    """Call a public function, with an empty value for each argument that it needs."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GRAPHKIT_NEO4J_HOME", os.devnull)  # No server could start there.
    monkeypatch.delenv("NEO4J_URI", raising=False)

    def call(name, /, **options):
        parameters = inspect.signature(PUBLIC[name]).parameters.values()
        needed = [p.name for p in parameters if p.default is p.empty and p.kind is p.POSITIONAL_OR_KEYWORD]
        return PUBLIC[name](**{key: sample if key in ("self", "graph") else "" for key in needed} | options)

    return call


@pytest.mark.parametrize("name", PUBLIC)
def test_every_parameter_of_every_public_function_is_checked(call, name, tmp_path):
    parameters = inspect.signature(PUBLIC[name]).parameters
    keys = {key for key, p in parameters.items() if p.kind is not p.VAR_KEYWORD} - {"self"}
    for key in keys | (FILTERS.keys() if "filters" in parameters else set()):
        with pytest.raises(GraphkitError, match=f"`{key}` of .* must be .*Nonsense|export as .*Nonsense"):
            call(name, **{key: Nonsense()})
    with pytest.raises(BadArgument, match="no option `colour`"):
        call(name, colour="red")
    for key in keys & {"limit", "fixes", "size", "depth", "days", "workers", "max_topics"}:
        with pytest.raises(BadArgument, match=f"`{key}` of .* from [01] up, not -1"):
            call(name, **{key: -1})
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        (lambda g: g.resolvers(sinse=2020), r"for Graph\.resolvers\(\)\. Did you mean `since`\?"),
        (lambda g: g.export(anonymise=True), r"Did you mean `anonymize`\?"),
        (
            lambda g: g.ask(ERROR, limit="5"),
            r"`limit` of Graph\.ask\(\) must be a whole number from 0 up, not '5'",
        ),
        (lambda g: g.ask(ERROR, limit=2.5), "whole number"),
        (lambda g: g.ask(ERROR, limit=10**30), "whole number"),
        (lambda g: g.ask(ERROR, 3), "too many positional arguments. By position it takes: text"),
        (lambda g: g.ask([ERROR]), "must be text"),
        (lambda g: g.thread(), "missing a required argument: 'topic'"),
        (lambda g: g.clusters(all="no"), "must be True or False, not 'no'"),
        (lambda g: g.solutions(80), "a number from 0 to 1, not 80"),
        (lambda g: g.where(category=[["a"]]), "text, a whole number or a list of such"),
        (lambda g: g.export(None), "`out` .* not None"),
        (lambda g: graphkit.load(None), r"`graph` of load\(\) must be a path or text, not None"),
        (lambda g: graphkit.load("a\0b"), "must be a path"),
        (lambda g: graphkit.build(each for each in [5]), "Each item must be a path"),
        (lambda g: neo4j.push("forum.graph"), "must be a `Graph`, not 'forum.graph'"),
        (lambda g: Graph("forum.graph"), r"`tables` of Graph\(\)"),
    ],
)
def test_the_error_names_the_argument_and_is_also_a_type_error(sample, wrong, message):
    with pytest.raises(TypeError, match=message) as caught:
        wrong(sample)
    assert isinstance(caught.value, GraphkitError)


@pytest.mark.parametrize(
    ("loose", "exact"),
    [
        (lambda g: g.thread(np.int64(109)), lambda g: g.thread(109)),
        (lambda g: g.thread(109.0), lambda g: g.thread(109)),
        (lambda g: g.chains(limit=None), lambda g: g.chains()),
        (
            lambda g: g.chains(to_solution=np.True_, limit=np.int8(2)),
            lambda g: g.chains(to_solution=True, limit=2),
        ),
        (lambda g: g.clusters(1), lambda g: g.clusters(True)),
        (lambda g: g.clusters("yes"), lambda g: g.clusters(True)),
        (lambda g: g.solutions(np.float32(0.5)), lambda g: g.solutions(0.5)),
        (lambda g: g.errors(since=pd.Period("2025")), lambda g: g.errors(since=2025)),
        (lambda g: g.errors(since=pd.Timestamp("2025-01-01")), lambda g: g.errors(since=2025)),
        (lambda g: g.errors(outcome={"open"}), lambda g: g.errors(outcome="open")),
        (lambda g: g.errors(outcome=pd.Series(["open"])), lambda g: g.errors(outcome="open")),
        (lambda g: g.ask(RuntimeError(ERROR), title=None).topics, lambda g: g.ask(ERROR).topics),
        (lambda g: g.ask(ERROR, username=float("nan")).experts, lambda g: g.ask(ERROR).experts),
        (lambda g: g.review(3, -1), lambda g: g.review(3, "-1")),
    ],
)
def test_a_value_whose_meaning_is_plain_is_taken(sample, loose, exact):
    expected = exact(sample)
    assert len(expected)
    pd.testing.assert_frame_equal(loose(sample), expected)


def test_functions_keep_their_names_and_can_be_sent_to_another_process(sample):
    assert pickle.loads(pickle.dumps(graphkit.load))(Path(sample.path)).path == sample.path
    assert list(inspect.signature(sample.thread).parameters) == ["topic", "filters"]
