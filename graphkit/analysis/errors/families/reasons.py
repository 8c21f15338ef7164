"""Says, with counts that a reader can check, what the topics of each family have in common."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np
import pandas as pd

from graphkit.analysis.clusters.phrases import is_solid
from graphkit.analysis.errors.families.profiles import Profiles
from graphkit.model.frames import lists_by
from graphkit.text.words import stem

WORDS = 3

_WORD = re.compile(r"\w+")
_TERMS_TRIED = 12


def family_reasons(profiles: Profiles, members: pd.DataFrame, vocabulary: pd.Index) -> dict[int, str]:
    """For each family (`target`): the error, the link and the words that most of its topics share."""
    family_of = members[["row", "target"]].rename(columns={"target": "family"})
    errors = commonest_causes(profiles, members).to_dict("index")
    links = family_of.merge(profiles.links)
    inside = links.merge(members[["source", "target"]].set_axis(["target", "family"], axis=1))
    joining = inside.groupby("family")["row"].nunique().to_dict()
    cited = _commonest(links, ["target"]).drop_duplicates("family").set_index("family").to_dict("index")
    texts = (profiles.topics["title"] + "\n" + profiles.topics["text"]).array[members["row"]].tolist()
    text_of, terms = dict(zip(members["row"].tolist(), texts, strict=True)), vocabulary.to_numpy(object)

    def clauses(family: int, rows: list[int]) -> Iterator[str]:
        size = len(rows)
        if error := errors.get(family):
            yield f"{_so_many(error['size'], size)} report “{error['signature']}”"
        if (link := cited.get(family)) and link["size"] >= joining.get(family, 0):
            yield f"{_so_many(link['size'], size)} link to topic {link['target']}"
        elif count := joining.get(family):
            who = "one links" if count == 1 else f"{_so_many(count, size)} link"
            yield f"{who} to {'the other' if size == 2 else 'another of them'}"
        if error and 2 * error["size"] > size:
            return
        words, count = _shared_words(profiles, rows, terms, [text_of[row] for row in rows])
        if words:
            yield f"{_so_many(count, size, 'questions')} say {_listed(words)}"

    ids = members["target"].drop_duplicates()
    found = zip(ids.tolist(), lists_by(members, "target", "row", ids), strict=True)
    sentences = {
        family: "; ".join(clauses(family, rows)) or "their threads use many of the same words"
        for family, rows in found
    }
    return {family: f"{text[0].upper()}{text[1:]}." for family, text in sentences.items()}


def commonest_causes(profiles: Profiles, members: pd.DataFrame) -> pd.DataFrame:
    """By family: the `signature` of the cause that most of its questions report, and how many do (`size`)."""
    family_of = members[["row", "target"]].rename(columns={"target": "family"})
    found = _commonest(family_of.merge(profiles.reported.query("not generic")), ["signature"])
    return found.drop_duplicates("family").set_index("family")


def _commonest(held: pd.DataFrame, thing: list[str]) -> pd.DataFrame:
    """The things that two or more topics of a family hold, with that `size`, largest first."""
    counts = held.groupby(["family", *thing], as_index=False).agg(size=("row", "nunique"))
    return counts[counts["size"] > 1].sort_values("size", ascending=False, kind="stable")


def _shared_words(
    profiles: Profiles, rows: list[int], terms: np.ndarray, texts: list[str]
) -> tuple[list[str], int]:
    """The most telling words that more than half of the questions all hold, and how many hold them."""
    weights: Counter[int] = Counter()
    vectors = profiles.vectors["thread"]
    for row in rows:
        span = slice(vectors.indptr[row], vectors.indptr[row + 1])
        weights.update(dict(zip(vectors.indices[span].tolist(), vectors.data[span].tolist(), strict=True)))
    tried = [terms[column] for column, _ in weights.most_common(_TERMS_TRIED)]
    spellings = [_spellings(text, {term[:2] for term in tried}) for text in texts]
    words: list[str] = []
    for term in tried:
        holders = [spelled for spelled in spellings if term in spelled]
        if 2 * len(holders) > len(rows) and len(words) < WORDS:
            words.append(Counter(spelled[term] for spelled in holders).most_common(1)[0][0])
            spellings = holders
    return words, len(spellings)


def _spellings(text: str, starts: set[str]) -> dict[str, str]:
    """The first spelling of each stem in a text, among the words that start with such two letters."""
    distinct = reversed(dict.fromkeys(_WORD.findall(text)))
    return {stem(word): word for word in distinct if word[:2].lower() in starts and is_solid(word.lower())}


def _so_many(count: int, size: int, things: str = "") -> str:
    """
    >>> _so_many(2, 2), _so_many(3, 3, "questions"), _so_many(7, 9)
    ('both', 'all 3 questions', '7 of 9')
    """
    amount = f"{count} of {size}" if count < size else "both" if size == 2 else f"all {size}"
    return f"{amount} {things}".strip()


def _listed(words: list[str]) -> str:
    *first, last = (f"“{word}”" for word in words)
    return f"{', '.join(first)} and {last}" if first else last
