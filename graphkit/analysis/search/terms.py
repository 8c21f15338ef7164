"""Counts the terms of many texts at once, without a Python object for each word."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from graphkit.text.words import terms_of_each
from graphkit.workers import in_processes, in_threads

if TYPE_CHECKING:
    from graphkit.model.bodies import Bodies

PROSE_READ = 6_000  # Characters of a post's prose that count towards its meaning,
CODE_READ = 1_000  # and of its code, so that a pasted log does not drown the question.

# Stack frames look alike whatever went wrong, and would gather every traceback into one cluster.
FRAME = "|".join(
    [
        r"Traceback \(most recent call last\)",
        r"File \S[^\n]*, line \d+[^\n]*(?:\n[^\n:]*$|\n[^\n]*:$)?",  # Python, with the source line under it
        r"^\S+\.py(?::\d+)?,? in [^\n]*",  # IPython, and its lines of source
        "^ *(?:[-\u2013\u2014]+> *)?[0-9]+  +[^\n]*",
        r"^\s*(?:at [\w.$<>]+ ?\(|(?:frame )?#\d+:? )[^\n]*",  # Java, JavaScript, gdb and libtorch
    ]
)
_CHUNK = 4_000
_TOKENS_A_JOB = 25_000
_IS_WORD_BYTE = [chr(byte).isalnum() or chr(byte) == "_" or byte > 127 for byte in range(256)]
_TO_SPACES = np.where(_IS_WORD_BYTE, np.arange(256), ord(" ")).astype(np.uint8)


@dataclass(frozen=True)
class TermCounts:
    """How often each term of the sorted `vocabulary` stands in each title and each post."""

    vocabulary: pd.Index
    titles: sparse.csr_array
    posts: sparse.csr_array


def count_terms(titles: pd.Series, posts: pd.DataFrame | Bodies, workers: int = 1) -> TermCounts:
    """Bag of words. Arrow splits the texts, so only distinct tokens are stemmed in Python.

    >>> posts = pd.DataFrame({"text": ["Loading loads slowly."], "code": [""]})
    >>> counts = count_terms(pd.Series(["Slow loader"]), posts)
    >>> counts.vocabulary.tolist(), counts.posts.toarray().tolist()
    (['load', 'loader', 'slow', 'slowli'], [[2.0, 0.0, 0.0, 1.0]])
    """

    def read(start: int) -> tuple[pa.Array, sparse.csr_array]:
        chunk = posts[start : start + _CHUNK]
        chunk = chunk if isinstance(chunk, pd.DataFrame) else chunk.frame(["text", "code"])
        prose, code = _without_frames(chunk["text"]), _without_frames(chunk["code"])
        return _count_tokens(prose.str[:PROSE_READ] + " " + code.str[:CODE_READ])

    chunks = [_count_tokens(titles.fillna("")), *in_threads(read, range(0, len(posts), _CHUNK), workers)]
    tokens = pa.concat_arrays([distinct for distinct, _ in chunks]).dictionary_encode()
    vocabulary, token_terms = _terms_of_tokens(tokens.dictionary, workers)
    token_ids = np.split(tokens.indices.to_numpy(), np.cumsum([len(distinct) for distinct, _ in chunks]))
    counts = []
    while chunks:  # Each chunk is let go once it is converted.
        counts.append((chunks.pop(0)[1] @ token_terms[token_ids.pop(0)]).sorted_indices())
    return TermCounts(vocabulary, counts[0], sparse.vstack(counts[1:], format="csr"))


def _without_frames(texts: pd.Series) -> pd.Series:
    kept = pc.replace_substring_regex(pa.array(texts, pa.large_string()), f"(?m){FRAME}", "")
    return pd.Series(kept, dtype="str")


def _count_tokens(texts: pd.Series) -> tuple[pa.Array, sparse.csr_array]:
    """The distinct tokens of some texts, and a matrix of texts by tokens."""
    array = pa.concat_arrays(pa.chunked_array(pa.array(texts, pa.large_string())).chunks)
    _, offsets, content = array.buffers()
    spaced = pa.py_buffer(_TO_SPACES[np.frombuffer(content, np.uint8)])
    split = pc.ascii_split_whitespace(pa.LargeStringArray.from_buffers(len(array), offsets, spaced))
    tokens = split.flatten().dictionary_encode()
    entries = (
        np.ones(len(tokens), np.float32),
        tokens.indices.to_numpy().copy(),
        split.offsets.to_numpy().copy(),
    )
    counts = sparse.csr_array(entries, shape=(len(array), len(tokens.dictionary)))
    counts.sum_duplicates()
    return tokens.dictionary, counts.copy()


def _terms_of_tokens(tokens: pa.Array, workers: int) -> tuple[pd.Index, sparse.csr_array]:
    """The sorted vocabulary, and a matrix of tokens by terms."""
    jobs = (
        tokens[start : start + _TOKENS_A_JOB].to_pylist() for start in range(0, len(tokens), _TOKENS_A_JOB)
    )
    found, sizes = [], [np.zeros(1, np.int32)]
    for terms, counts in in_processes(terms_of_each, jobs, workers):
        found.append(pa.array(terms, pa.large_string()))
        sizes.append(np.array(counts, np.int32))
    every = pd.Series(pa.chunked_array(found, pa.large_string()), dtype="str")
    columns, vocabulary = pd.factorize(every, sort=True)
    ends = np.concatenate(sizes).cumsum(dtype=np.int32)
    entries = (np.ones(len(every), np.float32), columns.astype(np.int32), ends)
    return vocabulary, sparse.csr_array(entries, shape=(len(tokens), len(vocabulary)))
