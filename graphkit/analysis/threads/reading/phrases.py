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
    count: int

    def among(self, listed: str) -> np.ndarray:
        """Whether each word is one of those listed."""
        return np.asarray(pc.is_in(self.distinct, pa.array(listed.split(), pa.large_string())))[self.ids]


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
        yield text[near & plain], np.full((near & plain).sum(), name), ids[near & plain]


class Phrases:
    """A list of phrases, and the search for them."""

    def __init__(self, phrases: Sequence[str]) -> None:
        self.names = list(phrases)
        halves = [phrase.split(" ") for phrase in phrases]
        self._words = [*CONTEXTS, *sorted({word for half in halves for word in half} - set(CONTEXTS))]
        places = {word: place for place, word in enumerate(self._words)}
        self._columns = np.zeros((len(places), len(places)), np.uint16)  # 0 stands for no phrase.
        for column, (left, right) in enumerate(halves, 1):
            self._columns[places[left], places[right]] = column

    def found_in(self, words: Words) -> sparse.csr_array:
        """Texts by phrases. A text's entries are equal, and smaller the more of them it has."""
        keys = []
        for text, left, right in pairs(words, self._words):
            column = self._columns[left, right]
            keys.append((text[column > 0].astype(np.int64) << 16) + column[column > 0] - 1)
        ordered = np.sort(np.concatenate(keys))
        ordered = ordered[np.diff(ordered, prepend=-1) != 0]
        counts = np.bincount(ordered >> 16, minlength=words.count)
        values = np.repeat((counts + 10) ** -0.5, counts).astype(np.float32)
        entries = (values, (ordered & 0xFFFF).astype(np.int32), np.r_[0, np.cumsum(counts)].astype(np.int32))
        return sparse.csr_array(entries, shape=(words.count, len(self.names)))
