"""What a signature's wording tells of its worth: it names a cause, or only says that something went wrong."""

import re
from functools import lru_cache

from graphkit.text.errors.keys import split_kind, words_of

# They report that another program or an earlier step failed.
_WRAPPER = re.compile(
    r"""ld\ returned | linker\ command\ failed | unresolved\ externals | multiply\ defined\ symbols
    | symbol\(?s\)?\ not\ found\ for | ^undefined\ symbols\ for | Error\(s\)\ in\ loading
    | Graph\ execution\ error | Caught\ \w+\ in\ | subprocess-exited | CalledProcessError
    | Command\ (?:errored|failed) | ELIFECYCLE | non-?\ ?zero\ (?:exit|code|status)
    | exit(?:ed)?\ (?:with\ )?(?:error\ )?(?:code|status) | exit\ abnormally
    | failed\ with\ (?:exit|error\ code) | build\ (?:failed|stopped) | failed\ to\ build
    | Failed\ at\ the\ .*\ script | did\ not\ run\ successfully | Execution\ failed\ for\ task
    | root\ error\(s\) | in\ user\ code | \bthe\ following\b | ^Exception\ (?:on|in)\b | Encountered\ errors
    | metadata-generation-failed | Failed\ building\ wheel | returned\ failure\ for\ request
    | recipe\ for\ target | Configuring\ incomplete
    """,
    re.VERBOSE | re.IGNORECASE,
)
# They have many unrelated causes.
_CATCH_ALL = re.compile(
    r"""SIG(?:SEGV|ABRT|KILL) | Access\ violation | internal\ (?:server\ )?error | ^HTTP\ 500
    | \b(?:un(?:known|expected|handled)|an)\ (?:error|exception)(?:\ has)?(?:\ occ?urr?ed|$) | went\ wrong
    | encountered\ an\ error | stopped\ working | ^SyntaxError(?::\ invalid\ syntax)?$ | ^syntax\ error$
    | (?:^|\]\ |:\ )No\ such\ file\ or\ directory[:*\ ]*$ | :\ (?:list|tuple)\ index\ out\ of\ range$
    | 'NoneType'\ object\ is\ not
    """,
    re.VERBOSE | re.IGNORECASE,
)
# A message of these words alone says that a step failed, and not why.
_EMPTY = re.compile(
    r"cannot|fail(?:s|ed|ure)?|errors?|exception|fatal|occ?urr?ed|completed?|with|while|during|when|in|to|of|on"
    r"|for|from|as|not|(?:load|read|open|import|export|add|process|start|install|build|test)(?:ing|ed)?"
    r"|run(?:ning)?|sav(?:e|ing)|comput(?:e|ing)|execut(?:e|ing|ion)|compil(?:e|ing|ation)|installation"
    r"|data|files?|results?|query|request|operation|command|script|task|job|application|program|connection"
)
_CAUSE = re.compile(r"'[^' ]{2,}'|\.(?:so|dll|h)\b|_[A-Z]{3}|memory|alloc|denied|certificate|space left")


@lru_cache(maxsize=4096)
def is_wrapper(signature: str) -> bool:
    """Whether a signature only says that something before it went wrong."""
    return bool(_WRAPPER.search(signature))


def is_aftermath(signature: str) -> bool:
    """Whether a signature is worth a mention only where no other is."""
    return is_wrapper(signature) or "SIGABRT" in signature or split_kind(signature)[0].endswith("Warning")


@lru_cache(maxsize=4096)
def is_generic(signature: str) -> bool:
    """Whether a signature is worded as a wrapper or a catch-all.

    >>> is_generic("Loading * - load failed"), is_generic("Loading * - the palette is empty")
    (True, False)
    """
    words = words_of(split_kind(signature)[1])
    is_empty = bool(words) and all(map(_EMPTY.fullmatch, words))
    return is_empty or is_wrapper(signature) or bool(_CATCH_ALL.search(signature))


def names_cause(signature: str) -> bool:
    """Whether a signature holds a name, a status or a resource that is lacking."""
    return bool(_CAUSE.search(signature))
