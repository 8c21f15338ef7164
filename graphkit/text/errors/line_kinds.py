"""Who is speaking in a line: a program that failed, a person, or source code."""

import re
from functools import lru_cache

from graphkit.text.errors.cues import Caseless, any_of

FAILED = (
    r"fail(?:s|ed|ure)?|can ?not|can't|could ?n[o']t|unable|invalid|unsupported|unrecogni[sz]ed|not found"
    r"|no such|does ?n[o']t exist|denied|refused|mismatch(?:ed)?|timed out|timeout|"
    r"out of (?:memory|range|bounds?)"
)
#: Words with which a program says outright that something failed.
FAILURE = Caseless(any_of(FAILED))

#: Those, and the milder words of a complaint. A message that is vouched for in some other way needs one.
COMPLAINT = Caseless(
    any_of(
        rf"{FAILED}|not?|\w+n't|must|should|only|too|already|errors?|exception|missing|bad|wrong|empty|null"
        r"|un(?:known|defined|expected|handled|resolved|declared|available)|expect(?:s|ed)|requires?"
        r"|exceed\w+|in(?:compatible|consistent|correct|sufficient)|illegal|corrupt\w*|overflow|violation"
        r"|abnormally|(?:less|more|larger|greater) than|outside|stopped|crashed|killed|died"
        r"|blocked|rejected|violates|nil"
    )
)

#: Words that people use and programs do not.
CHAT = re.compile(
    r"\b(?:[Ii](?:'m|'ve|'d| am| have| had| get| got| was| can| do| did| use| tr)\w*|I(?= [a-z])|[Mm]y|me"
    r"|[Tt]hanks?|[Aa]ny (?:ideas?|help)|[Pp]lease help|any(?:one|body)|some(?:one|body)|[Hh]i|[Hh]ello"
    r"|[Mm]aybe|probably|[Hh]owever|[Ii]t (?:seems|looks|means)|[Tt]his means)\b"
)

# Words that are rare in what programs print.
_PERSONAL = frozenset(
    "i we our my me us im i'm i've it it's this these that there they so but also just really very still"  # noqa: SIM905
    " even now then again how why what which where when while after if because though however would"
    " issue issues problem problems help question get gets getting got trying tried try want need know think"
    " seems seem like same some something anything any works working work fine errors following below"
    " above here am have do did using".split()
)
_COURTESY = re.compile(r"[.!] (?:please|try|check|make sure)\b.*")  # as dialogs end

# A clause in which a person says that an error is absent or mended, or asks how to handle or produce one.
_DENIAL = re.compile(
    r"""(?: \b(?:I|we|it|there|this|that)(?:'[a-z]{1,2})?\ (?:\w+\ ){0,2}?(?:never|no\ longer|not|\w+n'?t)
        \ (?:\w+ly\ |ever\ |even\ )?
        (?:get|got|see|saw|seen|ha[dsv]|hit|gave|giv|throw|thrown|rais|receiv|encounter|caus|show)(?:e?[sd]?|t?ing)\b
      | \bthere(?:'s|\ is|\ was|\ are)\ no\b | \bwithout\ (?:an?|any|getting)\b
      | (?:\bhow\ (?:to|(?:do|can|should)\ (?:I|we|you))|\bway\ to)
        \ (?:customi[sz]e|show|display|raise|throw|return|simulate|trigger|style|translate)\b
      | ^\W*(?:Fix(?:e[sd])?|Reduce)\ (?!it|th)  # as release notes begin
      | \b(?:catch|handle|trap|send|ignore|intercept)(?:ing)?\ (?:an?\ |the\ )?(?=SIG)
    ) (?:(?!\ but\b|\ (?:only|just|until|unless|as|because|since)\b)[^.,;:!?])*
    | \bSIG[A-Z]+\ (?:signal\ )?handl(?:er|ing)""",
    re.VERBOSE | re.IGNORECASE,
)
_MAY_DENY = Caseless(  # far cheaper to look for
    r"n(?:ever|o\ longer|o?'?t\ (?:\w+ly\ |eve[rn]\ )?(?:g[eoai]|s[eah]|h[ai]|thr|r[ae]|enc|cau))"
    r"|there.{2,4}\ no\b|without|sig|how\ |way\ to|^\W*(?:fix|reduce)"
)

_SOURCE = re.compile(
    r"""
    # A statement, perhaps commented out or numbered as in a notebook's traceback.
    ^[-–>\#/\s\d]{0,24}(?:
        raise\s+[\w.]+\s*(?:\(|,|$|from\b) | except\b[\s(]*[\w.,\s()]{0,120}: | throw\s+(?:new\s|[\w:]+\()
      | \}?\s*catch\s*\( | (?:def|class)\s+\w+\s*[(:] | (?:el)?if\b.{0,200}:$ | (?:\}?\s*else\s+)?if\s*\(
      | case\s+[\w:]+\s*: | return\b.{0,200}[;)]$ | assert[\s(]
      | (?:from\s+[\w.]+\s+)?import\s+[\w.]+(?:;|,|$)
      | \#\s*(?:define|error|if|include)\b | :raises?\b | @(?:throws|exception)\b
      | [\w.\[\]]+\s*\+?=\s*\(?[fru]?["'] | (?:const|let|var|static|void|auto)\s[^:(]{1,80}=
      | [\w.:>-]+\(\s*(?:\w+,?\s*)?(?:[frLu]?["']|<<) | [frb]"
    )
    | ^File\s+["'].{0,400},\ line\ \d+(?:,\ in\ ?\S*)?$ | ^at\s+[\w.$<>]+\s?\(
    """,
    re.VERBOSE,
)
# These only look like statements: a line of logfmt, and an exception as Python represents it.
_PRINTED = re.compile(r"""\w+="[^"]*" level=|\w+Error\(['"].*(?:\[Errno |['"],\))""")
_STREAMED = re.compile(r'<< ?"')
_SINGLE, _DOUBLE = re.compile("[‘’`´]"), re.compile("[“”„«»]")
_LOST_QUOTES = re.compile(r"(?<= )\?([^\s?][^?]{0,200})\?(?![\w?])")  # curly ones, after a wrong encoding
_DECORATION = re.compile(
    r"\x1b\[[\d;]{0,12}m|\[[\d;]{1,12}m|</?(?:b|i|font|br|p|span)\b[^<>]{0,60}>|\[/?(?:code|li|b|quote)\]"
)


@lru_cache(maxsize=256)
def plain(line: str) -> str:
    """A line with straight quotes and single spaces, and without colour codes or markup.

    >>> plain("  can’t  open <b>“a”</b> ")
    'can\\'t open "a"'
    """
    if line.strip().count("\t") >= 3:  # a row copied from an IDE's list of errors
        line = line.strip().replace("\t", " | ")
    if "?" in line:
        line = _LOST_QUOTES.sub(r"'\1'", line)
    if not line.isascii() or "`" in line:
        line = _DOUBLE.sub('"', _SINGLE.sub("'", line))
    if "[" in line or "<" in line:
        line = _DECORATION.sub("", line)
    return " ".join(line.split())


def personal_words(text: str) -> int:
    """How many of a plain text's words are such as people use far more than programs."""
    words = _COURTESY.sub("", text.lower()).split()
    return len([word for word in words if word.strip('.,:;?!()"') in _PERSONAL])


def is_source(line: str) -> bool:
    """Whether a plain line is code that raises, catches or prints an error, or a stack frame."""
    return bool((_SOURCE.match(line) and not _PRINTED.match(line)) or _STREAMED.search(line))


def without_denials(line: str) -> str:
    """A plain line of prose without the clauses that name an error and do not report it.

    >>> without_denials("I never get a bus error, only a segfault")
    ', only a segfault'
    """
    return _DENIAL.sub("", line) if _MAY_DENY.search(line) else line
