"""Fits the chance that two topics are one problem, and rewrites the families' weights.json.

    python benchmarks/fit_families.py FOLDER

FOLDER holds each forum of labels/family_sets.jsonl as NAME.jsonl or NAME.jsonl.xz. A line of that file is
a few topics that look alike, sorted by a model into their problems; docs/families.md says by what
rule. The script also prints how well each forum's pairs are ranked when that forum is left out of the fit.
"""

from __future__ import annotations

import json
import sys
from itertools import combinations
from pathlib import Path

import pandas as pd
from labelled import read_forum
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score

from graphkit.analysis.errors.families.likeness import WEIGHTS_FILE, signs
from graphkit.analysis.errors.families.profiles import Profiles, profiles_of, troubled_topics
from graphkit.analysis.errors.reported import reported_errors
from graphkit.analysis.search.terms import count_terms
from graphkit.analysis.search.vectors import post_vectors
from graphkit.analysis.threads.endings import thread_endings
from graphkit.analysis.threads.parents import reply_parents
from graphkit.model.corrections import Corrections
from graphkit.model.frames import positions
from graphkit.model.memo import Memo

SETS = Path(__file__).with_name("labels") / "family_sets.jsonl"
LOOSENESS = 10.0  # scikit-learn's C.


def labelled_pairs() -> pd.DataFrame:
    """Each pair of topics within a set (`forum`, `one`, `other`), and whether they are the `same` problem."""
    pairs = []
    for line in map(json.loads, SETS.read_bytes().splitlines()):
        problem = {topic: number for number, topics in enumerate(line["problems"]) for topic in topics}
        pairs += [
            (line["forum"], a, b, problem[a] == problem[b]) for a, b in combinations(sorted(problem), 2)
        ]
    found = pd.DataFrame(pairs, columns=["forum", "one", "other", "same"])
    return found.drop_duplicates(["forum", "one", "other"], keep="last")


def read_profiles(folder: Path, name: str) -> Profiles:
    dump = min(folder.glob(f"{name}.jsonl*"), default=None)
    if dump is None:
        raise SystemExit(f"{folder} lacks {name}.jsonl")
    forum = read_forum(dump)
    counts = count_terms(forum.topics["title"], forum.bodies)
    vectors = post_vectors(counts)
    endings = thread_endings(forum, reply_parents(forum, vectors)["parent"].to_numpy(), vectors)
    errors, reports = reported_errors(forum, [], Corrections(), Memo())
    return profiles_of(
        troubled_topics(forum, errors, reports, endings.topics), forum, counts, errors, reports
    )


def examples_of(profiles: Profiles, pairs: pd.DataFrame) -> pd.DataFrame:
    """The signs of the pairs that could be in a family, indexed by `forum` and `same`."""
    left, right = (positions(profiles.topics["id"], pairs[end]) for end in ("one", "other"))
    known = (left >= 0) & (right >= 0)
    index = pd.MultiIndex.from_frame(pairs.loc[known, ["forum", "same"]])
    return signs(profiles, left[known], right[known]).set_axis(index)


def fitted(examples: pd.DataFrame) -> pd.Series:
    varying = examples.drop(columns="constant")
    model = LogisticRegression(C=LOOSENESS, max_iter=1_000).fit(
        varying, examples.index.get_level_values("same")
    )
    return pd.Series([*model.coef_[0], *model.intercept_], [*varying, "constant"]).round(2)


def main(folder: Path) -> None:
    forums = dict(list(labelled_pairs().groupby("forum")))
    examples = pd.concat(examples_of(read_profiles(folder, name), pairs) for name, pairs in forums.items())
    WEIGHTS_FILE.write_text(json.dumps(fitted(examples).to_dict(), indent=2) + "\n", encoding="utf-8")
    print(f"{'left out':12}{'pairs':>6}{'same':>6}  average precision: words alone, all signs")
    for name in forums:
        held = examples.loc[name]
        scores = held["thread"], held @ fitted(examples.drop(name))
        precisions = (f"{average_precision_score(held.index, score):.2f}" for score in scores)
        print(f"{name:12}{len(held):6}{sum(held.index) / len(held):6.2f} ", *precisions)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
