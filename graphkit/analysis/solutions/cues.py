"""Phrases that tell what a post does in a conversation. English only; RE2 syntax, on lower-cased prose."""

from __future__ import annotations

import pandas as pd

from graphkit.workers import in_threads

_HEAD, _TAIL = 700, 300  # A verdict opens or closes a post; the middle is often a pasted log.
_CHUNK = 20_000

_NOT = r"(?:not|never|\w+n't|(?:do|does|did|is|was|ca|wo)nt|cannot|unable to)"
_MENDED = r"(?:fixed|solved|resolved|sorted)"
_TROUBLE = r"(?:problem|issue|error|bug|crash|mistake|cause|culprit)"
_WELL = (
    r"(?:now|great|perfect\w*|fine|well|nicely|beautifully|wonderful\w*|flawless\w*|like a charm|as expected)"
)

# Clauses that only deny, suppose or hope. They are cut out before the search for good news.
_HEDGED = (
    rf"\b(?:{_NOT}|no|none|nothing|neither|if|whether|hope\w*|should|would|might|may|could(?: \w+)? be|will|until"
    r"|once|how|why|only|used to|thought|when(?:ever)?)\b[^.,;:!?\n]*"
    r"|\b(?:work\w*|runs?) [^.!?\n]{0,60}\b(?:but|however|except|although)\b"
    r"|\b(?:any\w*|did you|have you|has this|is this|was this)\b[^.!?\n]*\?"
)

GOOD_NEWS = {
    "works": (
        rf"\b(?:work(?:s|ed|ing)|runs|compiles|builds) (?:\w+ )?{_WELL}"
        r"|\b(?:that|this|it|which|everything|solution|suggestion|fix|workaround|approach|method|all)"
        r" (?:\w+ly |now |indeed |also |all |did |does |has |is |seems to (?:be |have )?)?"
        r"(?:work(?:s|ed)\b|work[.!,]|working[.!,]|helped\b)"
        r"|\bnow (?:\w+ ){0,3}(?:work(?:s|ing)|runs|compiles|builds)\b|\bnow i (?:can|am able)|\bi can now\b"
        r"|\bit's working\b|\bworked(?: for me|[.!,])|^works\b"
        rf"|\b{_MENDED} (?:it|that|this|(?:the|my|this|that|our) (?:\w+ )?{_TROUBLE})|{_TROUBLE} (?:is |was |has been )?(?:now )?(?:{_MENDED}|gone)"
        rf"|\b(?:fixes|solves|resolves) (?:it|(?:the|my) {_TROUBLE})|^\W*{_MENDED}\b|\b{_MENDED} now"
        r"|\b(?:did|does) the (?:trick|job)|\bthat (?:was|did) (?:it\b|the (?:problem|issue))"
        r"|\b(?:exactly|just) what i (?:need|want|was looking|am looking|was after)"
        r"|\byou(?:'re| are| were) (?:\w+ly )?(?:right|correct)|\bsaved my (?:day|life)"
    ),
    "found_it": (
        rf"\b(?:i|we)(?:'ve| have)? (?:just |finally |now |already |think i (?:have )?)?"
        rf"(?:{_MENDED}|figured (?:\w+ )?out|got (?:it|this) (?:to )?work"
        rf"|found (?:it\b|out\b|(?:the|a|my) (?:{_TROUBLE}|solution|answer|fix|workaround|way|reason)))"
        rf"|^\W*(?:ok\W+)?(?:{_MENDED}|figured|found (?:it|the))|\bturn(?:s|ed) out\b|\bnever ?mind\b|\bnvm\b"
        rf"|\b(?:the|my) (?:{_TROUBLE}|solution|fix|trick) was\b|\bmy (?:bad|mistake|fault)\b|\banswer(?:ing)? my(?:self| own)"
        rf"|\b{_MENDED} (?:it |this )?by\b|\bfor (?:future reference|anyone (?:else|who)|the record)"
    ),
}
OTHER_CUES = {
    "thanks": r"\b(?:thanks?|thx|thanx|tnx|cheers|appreciate\w*|awesome|perfect|brilliant|excellent)\b",
    "fails": (
        rf"\bstill (?:\w+ )?(?:{_NOT}|no\b|get|got|hav|has\b|fail|crash|see|the same|same|there|happen|occur|stuck|persist|show|giv)"
        rf"|\b{_NOT} (?:\w+ ){{0,2}}(?:work|help|fix|solv|resolv|change anything|succe)"
        rf"|\b(?:same|another|new|different|following) {_TROUBLE}|\bno (?:luck|success|effect|change|difference|avail)"
        rf"|\bunfortunately\b|\b{_TROUBLE} (?:still )?(?:persists|remains)|\bwithout (?:success|luck)|\bnothing (?:happen|change|work)"
    ),
    "will_try": r"\b(?:i'll|will|going to|gonna|let me|i can|i shall) (?:\w+ )?(?:try|give|look|check|test|take a|have a|see\b|report|investigate|keep|wait|explore|read)",
    "question": r"\?(?:\s|$)",
    "wants_details": (
        r"\b(?:can|could|would) you (?:please )?(?:share|post|provide|send|attach|upload|show|give|tell|describe|explain|clarify|elaborate)"
        r"|\bplease (?:share|post|provide|send|attach|upload|describe)|\b(?:what|which) (?:\w+ )?(?:version|operating system|os)\b|\bwhat do you mean"
    ),
    "me_too": (
        rf"\b(?:same|similar) (?:{_TROUBLE}|question|thing|here)|\bme too\b|\bany (?:update|news|progress|luck|solution)"
        r"|\b(?:did|have) you (?:ever |finally )?(?:solve|find|found|figure|manage|fix|resolve)"
    ),
    "advice": (
        r"\byou(?:'ll| will| would)? (?:\w+ )?(?:can|could|should|need|have to|must)\b|\b(?:try|use|set|add|install|call) "
        r"|\binstead\b|\bmake sure\b|\bi (?:would )?(?:recommend|suggest)|\bbecause\b|\bworkaround\b"
    ),
    "patched": r"\b(?:fixed|added|merged|implemented|available) (?:\w+ )?(?:in|now)\b|\b(?:pushed|committed|submitted) (?:a|the) |\bpull request\b|\bshould (?:now )?be fixed|\b(?:i've|i have|been) fixed",
    "problem": (
        rf"\?|\b{_TROUBLE}s?\b|\b{_NOT}\b|\b(?:fail|wrong|stuck|trouble|help|how (?:to|do|can)|wonder|is there|question|trying to|would like|want to|need to)"
    ),
}


def find_cues(texts: pd.Series, workers: int = 1) -> pd.DataFrame:
    """A column of booleans for each cue.

    >>> cues = find_cues(pd.Series(["Thanks, that fixed it!", "It hasn't fixed the error."]))
    >>> cues[["thanks", "works", "fails"]].to_numpy().tolist()
    [[True, True, False], [False, False, True]]
    """
    chunks = (texts.iloc[start : start + _CHUNK] for start in range(0, len(texts), _CHUNK))
    return pd.concat(in_threads(_search, chunks, workers))


def _search(texts: pd.Series) -> pd.DataFrame:
    ends = texts.str[:_HEAD] + "\n" + texts.str[-_TAIL:]
    prose = texts.where(texts.str.len() <= _HEAD + _TAIL, ends).str.lower().str.replace("’", "'")
    asserted = prose.str.replace(_HEDGED, ".", regex=True)
    found = {name: asserted.str.contains(pattern) for name, pattern in GOOD_NEWS.items()}
    return pd.DataFrame(found | {name: prose.str.contains(pattern) for name, pattern in OTHER_CUES.items()})
