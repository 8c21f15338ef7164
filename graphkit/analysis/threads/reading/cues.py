"""Turns of phrase too varied to learn one by one. English only; RE2 syntax, on the output of `prose`.

They carry no weights: the fit decides what each is worth.
"""

from __future__ import annotations

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from graphkit.analysis.threads.reading.threads import Columns, Threads

_NOT = r"(?:not|never|(?:do|does|did|is|was|ca|wo|could|would|have|has|are)nt|cannot|unable to)"
_MENDED = r"(?:fixed|solved|resolved|sorted)"
_TROUBLE = r"(?:problem|issue|error|bug|crash|mistake|cause|culprit|reason)s?"
_RUNS = r"(?:work(?:s|ed|ing)|runs|running|compile[sd]|builds|loads)"
_WELL = r"(?:now|again|great|perfect\w*|fine|well|ok|correctly|properly|nicely|\w+fully|flawless\w*|like a)"
_IT = r"(?:that|this|it|its|thats|which|everything|all|solution|suggestions?|fix|workaround|approach|method)"
_INDEED = r"(?:\w+ly|now|indeed|also|all|did|does|has|is|seem(?:s|ed) to(?: be| have)?)"
_I = r"(?:i|we|ive|weve)(?: have)?(?: \w+ly| just| now| already)?"
_CLAUSE, _SENTENCE = r"[^.,:!?]*", r"[^.!?]*"

# Clauses that only deny, suppose, hope or ask. They are cut out before the search for good news.
_HEDGES = (
    rf"\b(?:{_NOT}|no|none|nothing|neither|if|whether|until|once|when|how|why|only)\b{_CLAUSE}",
    rf"\b(?:hope\w*|should|would|might|may|will|can be|could be|used to|thought|assum\w+)\b{_CLAUSE}",
    rf"\b(?:work\w*|runs?)\b{_SENTENCE}\b(?:but|however|except|although|while|whereas)\b",
    rf"\b(?:any\w*|did you|have you|has this|is this|was this|does)\b{_SENTENCE}\?",
)
_GOOD_NEWS = {
    "works": (
        rf"\b{_RUNS} (?:\w+ )?{_WELL}|\bnow (?:, )?(?:\w+ ){{0,3}}{_RUNS}\b",
        rf"\b{_RUNS} as (?:expected|intended)|\bi can now\b",
        rf"\b{_IT} (?:{_INDEED} )?(?:work(?:s|ed)\b|work(?:ing)? [.!,]|helped\b)",
        r"\bits working\b|\bworked(?: for me| [.!,])|^work(?:s|ed)\b|\bnow i (?:can|am able)\b",
        rf"\b(?:{_MENDED}|fixes|solves|resolves) (?:it\b|that|this|(?:the|my|our) (?:\w+ )?{_TROUBLE})",
        rf"\b(?:{_TROUBLE}|it|its|this|that) (?:is |was |has |has been |got |seems )?(?:now )?{_MENDED}",
        rf"\b{_TROUBLE} (?:\w+ )?(?:gone|went away|disappeared)|\b(?:did|does|done) the (?:trick|job)",
        r"\b(?:exactly|just|thats|is|was) what i (?:was looking|am looking|need|want)",
        r"\bthat (?:was|did) it\b|\bsaved m[ey]",
        r"\b(?:its|it is|im|i am|everything is) (?:\w+ )?(?:ok|okay|good|fine) now|\bno more (?:error|crash)",
        r"\bwhat i (?:was |am |m )?looking for|\bwith success|\bsuccess [.!]|\bsuccessfully (?:now|[.!])",
        r"\ball (?:is )?(?:good|fine|ok|set)\b|\byou(?:re| are| were) (?:\w+ly )?(?:right|correct)",
        rf"\bthat was (?:indeed )?(?:the|my) {_TROUBLE}|\b{_I} (?:was able|managed|succeeded)\b",
    ),
    "found_it": (
        rf"\b{_I} (?:{_MENDED}|figured (?:\w+ )?out)|\b{_I} found (?:it [.!,:]|(?:the|my) {_TROUBLE})",
        r"\bfound (?:the|a|an|my) (?:\w+ )?(?:solution|answer|fix|work ?around|reason|way)",
        rf"^\W*(?:ok\W+)?(?:{_MENDED}|figured|found)|\bturn(?:s|ed) out\b|\bnever ?mind\b|\bnvm\b",
        rf"\b(?:the|my) (?:{_TROUBLE}|solution|fix|trick) was\b|\bmy (?:mistake|fault|bad)\b",
        rf"\b{_MENDED} (?:it |this )?(?:by|myself)\b|\banswer(?:ing)? (?:to )?my(?:self| own)",
        r"\b(?:managed|able) to (?:fix|solve|resolve|figure)|\bfor (?:future reference|anyone)",
        rf"\b(?:got|have) (?:a )?work ?around|\bwork(?:ed|ing)? around (?:it|this|by)|\b{_I} find out\b",
        rf"\b{_I} (?:had to|forg[eo]t|missed|reali[sz]ed|overlooked|needed to)\b|\b(?:silly|stupid) m[ei]",
        r"\bgot (?:it|this|things|everything) (?:to )?(?:work|run)|\bended up\b|\bin case (?:any|some)one",
    ),
}
_STILL_FAILS = (
    rf"\bstill (?:\w+ )?(?:{_NOT}|no\b|get|got|hav|has\b|fail|crash|see|the same|same|there)",
    r"\bstill (?:\w+ )?(?:happen|occur|stuck|persist|show|giv|throw|hang|broken|wrong|fac)",
    rf"\b{_TROUBLE} (?:\w+ )?(?:persist|remains|is back|came back)|\bspoke too soon",
)
_FAILS = (
    rf"\b{_NOT} (?:\w+ ){{0,2}}(?:work|help|fix|solv|resolv|change anything|succe)",
    r"\b(?:no|without) (?:luck|success|effect|change|difference|avail)|\bunfortunately\b",
    rf"\bnothing (?:happen|change|work)|\b(?:same|following) (?:{_TROUBLE}|result)",
)
_THANKS = (r"\b(?:thanks?|thx|thanx|tnx|awesome|perfect|brilliant|excellent)\b",)
_ASKER_CUES = {
    "still_fails": _STILL_FAILS,
    "fails": _FAILS,
    "thanks": _THANKS,
    "new_trouble": (rf"\b(?:another|new|different|one more|other|follow up|last) (?:{_TROUBLE}|question)",),
    "understood": (
        r"\b(?:very|really|super|most) (?:helpful|useful)|\bmakes (?:\w+ )?sense|\bgot it\b|\bthat helps",
        r"\bi (?:see [.,!]|understand|get it)|\b(?:that|this) (?:explains|answers|clears)|\bclear now",
    ),
    "will_try": (
        r"\b(?:ill|will|going to|gonna|let me|i shall) (?:\w+ )?(?:try|give|look|check|test|see\b)",
        r"\b(?:ill|will|going to) (?:\w+ )?(?:take a|have a|report|investigate|keep|wait|explore|read)",
    ),
    "pleads": (
        r"\bany (?:\w+ )?(?:help|idea|suggestion|advice|update|thought|hint|clue|pointer)|\banyone\b[^.!]*\?",
        r"\bin advance\b|\bplease (?:\w+ )?(?:help|give|advise|suggest|guide|tell)|\bbump\b|\bstuck\b",
    ),
    "but": (r"\b(?:but|however|although|though)\b",),
    "yours": (r"\byour? (?:suggest|advice|solution|fix|method|instruction|said|recommend|code|tip)",),
}
_HELPER_CUES = {
    "thanks": _THANKS,
    "wants_details": (
        r"\b(?:(?:can|could|would) you (?:please )?|please )(?:share|post|provide|send|attach|upload)",
        r"\b(?:can|could|would) you (?:please )?(?:show|give|tell|describe|explain|clarify|elaborate)",
        r"\b(?:what|which) (?:\w+ )?(?:version|operating system|os)\b|\bwhat do you mean",
        r"\bmore (?:details|info|context)|\b(?:are|do) you (?:using|use|running|see|get)",
    ),
    "me_too": (
        rf"\b(?:same|similar) (?:{_TROUBLE}|question|here)|\bme too\b",
        r"\bany (?:update|news|progress|luck|solu)",
        r"\b(?:did|have) (?:you|anyone) (?:ever |finally )?(?:solve|find|found|figure|manage|fix|resolve)",
        r"\bhas (?:anyone|anybody|someone) (?:ever )?(?:solved|found|figured|managed|fixed|resolved)",
    ),
    "advice": (
        r"\byou(?:ll| will| would)? (?:\w+ )?(?:can|could|should|need|have to|must)\b|\bmake sure\b",
        r"\b(?:instead|recommend|suggest|workaround)\b|[.,:] (?:just )?(?:try|use|set|add|install|call) ",
    ),
    "patched": (
        r"\b(?:fixed|added|merged|implemented|available) (?:\w+ )?(?:in|now)\b|\bpull request\b",
        r"\b(?:pushed|committed|submitted) (?:a|the) |\b(?:be|ive|i have|been) fixed",
    ),
}
_OPENS = r"(?:^|[.!?] )\W*"
_EDIT = rf"{_OPENS}(?:edit|edited|update|upd)\b[ 0.]*[:.,] *"
_QUESTION_CUES = {
    "edited": (_EDIT,),
    "edited_in_fix": (
        rf"{_EDIT}(?:\S+ ){{0,6}}(?:{_MENDED}|figured|never ?mind|nvm|turn(?:s|ed) out)",
        rf"{_EDIT}(?:\S+ ){{0,6}}(?:solution|the fix|found (?:it|the|a|out)\b)",
        rf"{_EDIT}(?:\S+ ){{0,6}}(?:works now|now works|working now|got it|got around)",
        rf"{_OPENS}(?:(?:never ?mind|problem|issue)\W+)?(?:solved|resolved|solution found)(?: it)? [:.!]",
    ),
}
_ASSERTED = _GOOD_NEWS | {"edited_in_fix": _QUESTION_CUES["edited_in_fix"]}

CUES = tuple(_GOOD_NEWS | _ASKER_CUES | _HELPER_CUES | _QUESTION_CUES)


def find_cues(threads: Threads, texts: pa.Array) -> Columns:
    """Whether each post holds each cue. Questions, askers' replies and helpers' each have their own."""
    found = {name: np.zeros(len(texts), bool) for name in CUES}
    texts = texts.cast(pa.large_binary())  # RE2 is faster on bytes.
    for mask, cues in (
        (~threads.is_reply, _QUESTION_CUES),
        (threads.own, _GOOD_NEWS | _ASKER_CUES),
        (threads.helper, _GOOD_NEWS | _HELPER_CUES),
    ):
        some = texts.filter(mask)
        for name, patterns in cues.items():
            found[name][mask] = pc.match_substring_regex(some, _any_of(patterns))
    for name, patterns in _ASSERTED.items():
        asserted = pc.replace_substring_regex(texts.filter(found[name]), _any_of(_HEDGES), " . ")
        found[name][found[name].copy()] = pc.match_substring_regex(asserted, _any_of(patterns))
    return found


def _any_of(patterns: tuple[str, ...]) -> str:
    """One pattern, in which a space stands for any number of them."""
    return re.sub(r" (?![?*0])", " +", "|".join(patterns))
