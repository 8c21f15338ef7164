"""Phrases that tell what a post does in a conversation. English only; RE2 syntax, on lower-cased prose."""

from __future__ import annotations

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from graphkit.workers import in_threads

_HEAD, _TAIL = 700, 300  # A verdict opens or closes a post; the middle is often a pasted log.
_CHUNK = 10_000

_NOT = r"(?:not|never|\w+n't|(?:do|does|did|is|was|ca|wo)nt|cannot|unable to)"
_MENDED = r"(?:fixed|solved|resolved|sorted)"
_TROUBLE = r"(?:problem|issue|error|bug|crash|mistake|cause|culprit)"
_RUNS = r"(?:work(?:s|ed|ing)|runs|compiles|builds)"
_WELL = r"(?:now|great|perfect\w*|fine|well|nicely|beautifully|wonderful\w*|flawless\w*|like a charm)"
_SUBJECT = r"(?:that|this|it|which|everything|all|solution|suggestions?|fix|workaround|approach|method)"
_AUXILIARY = r"(?:\w+ly|now|indeed|also|all|did|does|has|is|seems to(?: be| have)?)"

# Clauses that only deny, suppose, hope or ask. They are cut out before the search for good news.
_HEDGES = (
    rf"\b(?:{_NOT}|no|none|nothing|neither|if|whether|until|once|when|how|why|only)\b[^.,;:!?\n]*",
    r"\b(?:hope\w*|should|would|might|may|will|can be|could be|used to|thought|assum\w+)\b[^.,;:!?\n]*",
    r"\b(?:work\w*|runs?)\b[^.!?\n]*\b(?:but|however|except|although|while|whereas)\b",
    r"\b(?:any\w*|did you|have you|has this|is this|was this|does)\b[^.!?\n]*\?",
)
_GOOD_NEWS = {
    "works": (
        rf"\b{_RUNS} (?:\w+ )?{_WELL}|\bnow (?:\w+ ){{0,3}}{_RUNS}\b|\bworks as (?:expected|intended)",
        rf"\b{_SUBJECT} (?:{_AUXILIARY} )?(?:work(?:s|ed)\b|work(?:ing)?[.!,]|helped\b)",
        r"\bit's working\b|\bworked(?: for me|[.!,])|^works\b|\bnow i (?:can|am able)\b|\bi can now\b",
        rf"\b(?:{_MENDED}|fixes|solves|resolves) (?:it\b|that|this|(?:the|my|our) (?:\w+ )?{_TROUBLE})",
        rf"\b{_TROUBLE} (?:is |was |has been )?(?:now )?(?:{_MENDED}|gone|went away|disappeared)",
        rf"^\W*{_MENDED}\b|\b{_MENDED} now|\b(?:did|does) the (?:trick|job)|\bthat (?:was|did) it\b",
        r"\b(?:exactly|just) what i(?:'m| was| am)? (?:need|want|looking|after)|\bsaved my (?:day|life)",
        rf"\bthat was (?:indeed |exactly )?the {_TROUBLE}|\byou were (?:\w+ly )?(?:right|correct)",
    ),
    "found_it": (
        rf"\b(?:i|we)(?:'ve| have)? (?:just |finally |now |already )?(?:{_MENDED}|figured (?:\w+ )?out)",
        rf"\b(?:i|we)(?:'ve| have)? (?:just |finally )?found (?:it[.!,:]|(?:the|my) {_TROUBLE})",
        r"\bfound (?:the|a) (?:solution|answer|fix|workaround|reason)|\bgot (?:it|this) (?:to )?work",
        rf"^\W*(?:ok\W+)?(?:{_MENDED}|figured|found it)|\bturn(?:s|ed) out\b|\bnever ?mind\b|\bnvm\b",
        rf"\b(?:the|my) (?:{_TROUBLE}|solution|fix|trick) was\b|\bmy (?:mistake|fault) was\b",
        rf"\b{_MENDED} (?:it |this )?(?:by|myself)\b|\banswer(?:ing)? my(?:self| own)",
        r"\b(?:managed|was able) to (?:fix|solve|resolve|figure)|\bfor (?:future reference|anyone)",
    ),
}
_STILL_FAILS = (
    rf"\bstill (?:\w+ )?(?:{_NOT}|no\b|get|got|hav|has\b|fail|crash|see|the same|same|there)",
    r"\bstill (?:\w+ )?(?:happen|occur|stuck|persist|show|giv|throw|hang|broken|wrong)",
    rf"\b(?:another|new|different) {_TROUBLE}|\b{_TROUBLE} (?:persists|remains|is back|came back)",
    r"\bspoke too soon",
)
_OTHER_CUES = {
    "still_fails": _STILL_FAILS,
    "thanks": (r"\b(?:thanks?|thx|thanx|tnx|awesome|perfect|brilliant|excellent)\b",),
    "helpful": (r"\b(?:very|really|super|most) (?:helpful|useful)|\bmakes sense|\bgot it\b|\bthat helps",),
    "fails": (
        *_STILL_FAILS,
        rf"\b{_NOT} (?:\w+ ){{0,2}}(?:work|help|fix|solv|resolv|change anything|succe)",
        r"\b(?:no|without) (?:luck|success|effect|change|difference|avail)|\bunfortunately\b",
        rf"\bnothing (?:happen|change|work)|\b(?:same|following) {_TROUBLE}",
    ),
    "will_try": (
        r"\b(?:i'll|will|going to|gonna|let me|i shall) (?:\w+ )?(?:try|give|look|check|test|see\b)",
        r"\b(?:i'll|will|going to) (?:\w+ )?(?:take a|have a|report|investigate|keep|wait|explore|read)",
    ),
    "own_way": (
        rf"\b{_MENDED} (?:it |this |the \w+ )?(?:by|after|myself)\b",
        r"\bi(?:'ve| have| had| can| just)? (?:\w+ly )?(?:tried|reinstalled|switched|found|work\w* around)",
    ),
    "yours": (r"\byour? (?:suggest|advice|solution|fix|method|instruction|said|recommend|code|tip)",),
    "question": (r"\?(?:\s|$)",),
    "but": (r"\b(?:but|however|although|though|anyway)\b",),
    "wants_details": (
        r"\b(?:(?:can|could|would) you (?:please )?|please )(?:share|post|provide|send|attach|upload)",
        r"\b(?:can|could|would) you (?:please )?(?:show|give|tell|describe|explain|clarify|elaborate)",
        r"\b(?:what|which) (?:\w+ )?(?:version|operating system|os)\b|\bwhat do you mean",
    ),
    "me_too": (
        rf"\b(?:same|similar) (?:{_TROUBLE}|question|here)|\bme too\b|\bany (?:update|news|progress|luck)",
        r"\b(?:did|have) you (?:ever |finally )?(?:solve|find|found|figure|manage|fix|resolve)",
    ),
    "advice": (
        r"\byou(?:'ll| will| would)? (?:\w+ )?(?:can|could|should|need|have to|must)\b|\bmake sure\b",
        r"\b(?:try|use|set|add|install|call) |\b(?:instead|recommend|suggest|because|workaround)\b",
    ),
    "patched": (
        r"\b(?:fixed|added|merged|implemented|available) (?:\w+ )?(?:in|now)\b|\bpull request\b",
        r"\b(?:pushed|committed|submitted) (?:a|the) |\b(?:be|i've|i have|been) fixed",
    ),
}
_PROBLEM = (
    rf"\?|\b{_TROUBLE}s?\b|\b{_NOT}\b|\b(?:fail|wrong|stuck|trouble|help|wonder|question|weird)",
    r"\b(?:how (?:to|do|can)|is there|trying to|would like|want to|need to|but)\b",
)


def states_problem(questions: pd.Series) -> np.ndarray:
    """Whether each text asks for something or tells of trouble, as an announcement does not."""
    return _holds(_prose(questions), _PROBLEM)


def find_cues(texts: pd.Series, workers: int = 1) -> pd.DataFrame:
    """A column of booleans for each cue of a reply.

    >>> cues = find_cues(pd.Series(["Thanks, that fixed it!", "It hasn’t fixed the error."]))
    >>> cues[["thanks", "works", "fails"]].to_numpy().tolist()
    [[True, True, False], [False, False, True]]
    """
    chunks = (texts.iloc[start : start + _CHUNK] for start in range(0, len(texts), _CHUNK))
    return pd.concat(in_threads(_search, chunks, workers), ignore_index=True)


def _prose(texts: pd.Series) -> pa.Array:
    ends = texts.str[:_HEAD] + "\n" + texts.str[-_TAIL:]
    prose = texts.where(texts.str.len() <= _HEAD + _TAIL, ends).str.lower().str.replace("’", "'")
    # Arrow is called directly, on bytes: pandas would hand patterns like these to Python's far slower `re`.
    return pa.array(prose).cast(pa.large_binary())


def _search(texts: pd.Series) -> pd.DataFrame:
    written = _prose(texts)
    found = {name: _holds(written, patterns) for name, patterns in (_GOOD_NEWS | _OTHER_CUES).items()}
    for name, patterns in _GOOD_NEWS.items():
        asserted = pc.replace_substring_regex(written.filter(found[name]), "|".join(_HEDGES), ".")
        found[name][found[name].copy()] = _holds(asserted, patterns)
    return pd.DataFrame(found)


def _holds(texts: pa.Array, patterns: tuple[str, ...]) -> np.ndarray:
    return np.array(pc.match_substring_regex(texts, "|".join(patterns)))
