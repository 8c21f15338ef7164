"""Texts as bags of phrases: words, pairs of words, and words in a context such as a denial or a question."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

_HEAD, _TAIL = 500, 250  # A verdict opens or closes a post; the middle is often a pasted log.
_EDGE = 12  # Words that count as a post's opening, or as its close.
_REACH = 6  # Words over which a denial or a supposition holds, unless the clause ends first.

# A phrase is two of these or of the words. They are in capitals, which no word is.
CONTEXTS = ("RARE", "ANY", "START", "NOT", "IF", "ASKING", "OPENING", "CLOSE")
_RARE, _ANY, _START, _NOT, _IF, _ASKING, _OPENING, _CLOSE = range(len(CONTEXTS))

_DENIALS = "not no never nothing none neither nor cannot cant dont doesnt didnt isnt wasnt wont havent hasnt"
_DENIALS += " couldnt wouldnt arent unable without"
_HEDGES = "if whether hope hopefully should would might may maybe will ill until once could"
_SPELLING = {"…": ". ", ". ": " . ", "\n": " . ", "?": " ? ", "!": " ! ", ", ": " , ", ": ": " : "}
_BYTES = np.frombuffer(
    re.sub(rb"[^a-z0.?!,:@/_\n\x80-\xff]", b" ", re.sub(rb"\d", b"0", bytes(range(256)).lower())), np.uint8
)


class Words(NamedTuple):
    """The words of many texts, end to end: each one's place among the `distinct` words, and its `text`."""

    distinct: pa.Array
    ids: np.ndarray
    text: np.ndarray
    texts: int

    def among(self, listed: str) -> np.ndarray:
        """Whether each word is one of those listed."""
        return np.asarray(pc.is_in(self.distinct, pa.array(listed.split(), pa.large_string()))).take(self.ids)


def prose(texts: pa.Array) -> pa.Array:
    """Both ends of each text in lower case, without apostrophes, and with punctuation set apart.

    >>> prose(pa.array(["Thanks, it’s v2.1!"], pa.large_string())).to_pylist()
    ['thanks , its v0.0 ! ']
    """
    texts = texts.fill_null("")
    is_long = pc.greater(pc.utf8_length(texts), _HEAD + _TAIL)
    ends = pc.replace_with_mask(
        texts, is_long, pc.utf8_replace_slice(texts.filter(is_long), _HEAD, -_TAIL, "\n")
    )
    _, offsets, content = pc.replace_substring(pc.replace_substring(ends, "’", ""), "'", "").buffers()
    plain = pa.LargeStringArray.from_buffers(
        len(texts), offsets, pa.py_buffer(_BYTES.take(np.frombuffer(content, np.uint8)))
    )
    for written, read in _SPELLING.items():
        plain = pc.replace_substring(plain, written, read)
    return plain


def split(texts: pa.Array) -> Words:
    """The words of `prose`. Every mention becomes `@`, and every address `http`."""
    lists = pc.ascii_split_whitespace(texts)
    words = lists.flatten().dictionary_encode()
    distinct = pc.replace_substring_regex(
        words.dictionary, r"^(@|http).*|^(0)[0.]*$|(\w)[.,:]+$|[“”‘]", r"\1\2\3"
    )
    ids, text = words.indices.to_numpy(), pc.list_parent_indices(lists).to_numpy()
    real = np.asarray(pc.not_equal(distinct, ""))[ids]
    return Words(distinct, ids[real], text[real].astype(np.int32), len(texts))


def pairs(words: Words, vocabulary: Sequence[str]) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
    """The text and both halves of every phrase, as places in a vocabulary that begins with `CONTEXTS`."""
    known = pc.index_in(words.distinct, pa.array(vocabulary, pa.large_string())).fill_null(_RARE)
    ids, text = known.to_numpy()[words.ids], words.text
    place = np.arange(len(ids), dtype=np.int32)
    opens, closes = np.diff(text, prepend=-1) != 0, np.diff(text, append=-1) != 0

    def latest(mask: np.ndarray) -> np.ndarray:
        return np.maximum.accumulate(np.where(mask, place, -1))

    def coming(mask: np.ndarray) -> np.ndarray:
        return np.minimum.accumulate(np.where(mask, place, len(place))[::-1])[::-1]

    clause = latest(opens | words.among(". ? ! , : but"))
    context = np.full(len(ids), _ANY, np.int32)
    context[words.among("?")[coming(closes | words.among(". ? !"))]] = _ASKING
    for name, triggers in ((_IF, _HEDGES), (_NOT, _DENIALS)):
        trigger = latest(words.among(triggers))
        context[(trigger >= clause) & (trigger < place) & (place - trigger <= _REACH)] = name
    yield text, context, ids
    yield text, np.where(opens, _START, np.roll(ids, 1)), ids
    plain = context == _ANY
    for name, near in ((_OPENING, place - latest(opens) < _EDGE), (_CLOSE, coming(closes) - place < _EDGE)):
        places = np.flatnonzero(near & plain)
        yield text[places], np.full(len(places), name, np.int32), ids[places]


class Phrases:
    """A list of phrases, and the search for them."""

    def __init__(self, phrases: Sequence[str]) -> None:
        self.names = list(phrases)
        halves = [phrase.split(" ") for phrase in phrases]
        self._words = [*CONTEXTS, *sorted({word for half in halves for word in half} - set(CONTEXTS))]
        places = {word: place for place, word in enumerate(self._words)}
        self._columns = np.full(len(places) ** 2, -1, np.int16)
        self._columns[[places[left] * len(places) + places[right] for left, right in halves]] = range(
            len(halves)
        )

    def found_in(self, words: Words) -> sparse.csr_array:
        """Texts by phrases. A text's entries are equal, and smaller the more of them it has."""
        hits = [
            (text, self._columns.take(left * len(self._words) + right))
            for text, left, right in pairs(words, self._words)
        ]
        held = bag(hits, (words.texts, len(self.names)))
        counts = np.diff(held.indptr)
        held.data *= np.repeat((counts + 10) ** -0.5, counts)
        return held


def bag(hits: list[tuple[np.ndarray, np.ndarray]], shape: tuple[int, int]) -> sparse.csr_array:
    """A matrix with a 1 at each of these rows and columns, however often it is hit. Column -1 is no hit."""
    size = np.int32 if shape[0] * shape[1] < 2**31 else np.int64
    keys = np.sort(
        np.concatenate([(row.astype(size) * shape[1] + column)[column >= 0] for row, column in hits])
    )
    keys = keys[np.diff(keys, prepend=size(-1)) != 0]
    ends = np.searchsorted(keys, np.arange(shape[0] + 1, dtype=size) * shape[1]).astype(size)
    return sparse.csr_array((np.ones(len(keys), np.float32), keys % shape[1], ends), shape=shape)
