"""What a signature's wording tells of its worth: it names a cause, or only says that something went wrong."""

import re
from functools import lru_cache

from graphkit.text.errors.cues import Caseless
from graphkit.text.errors.keys import split_kind, words_of

# They only follow from the fault before them.
_AFTERMATH = Caseless(
    r"""ld\ returned | linker\ command\ failed | unresolved\ externals | multiply\ defined\ symbols
    | error\(s\)\ in\ loading | graph\ execution\ error | caught\ \w+\ in\ | subprocess-exited
    | calledprocesserror | command\ (?:errored|failed) | exited\ with\ code | failed\ with\ exit
    | exit\ abnormally | build\ (?:failed|stopped) | sigabrt | root\ error\(s\) | in\ user\ code
    """
)
# They report that another program or an earlier step failed.
_WRAPPER = Caseless(
    r"""symbol\(?s\)?\ not\ found\ for | ^undefined\ symbols\ for | elifecycle
    | non-?\ ?zero\ (?:exit|code|status) | exit(?:ed)?\ (?:with\ )?(?:error\ )?(?:code|status)
    | failed\ with\ error\ code | failed\ to\ build | failed\ at\ the\ .*\ script
    | did\ not\ (?:run|complete)\ successfully | execution\ failed\ for\ task | the\ following\ [^:]*$
    | exception\ (?:on|in)\ [^:]*$ | encountered\ errors | raised\ unexpected
    | ^(?:\w+:\ )?max\ retries\ exceeded | metadata-generation-failed | failed\ building\ wheel
    | returned\ failure\ for\ request | recipe\ for\ target | configuring\ incomplete
    | fatal\ exception:\ \w+$
    """
)
# They have many unrelated causes.
_CATCH_ALL = Caseless(
    r"""sig(?:segv|kill) | access\ violation | internal\ (?:server\ )?error | ^http\ (?:404|50\d)
    | \b(?:un(?:known|expected|handled)|an)\ (?:error|exception)(?:\ has)?(?:\ occ?urr?ed(?!.*:\ \w)|$)
    | went\ wrong | encountered\ an\ error | stopped\ working | ^not\ responding$
    | ^(?:syntaxerror(?::\ invalid\ syntax)?$ | syntax\ error$ | (?!certificate)(?:\w+\ ){1,2}failed$
        | (?:\w+error:\ )?(?:\[errno\ 2\]\ |(?:line\ )?\*:\ )?no\ such\ file\ or\ directory[:*\ ]*$)
    | :\ (?:list|tuple)\ index\ out\ of\ range$ | 'nonetype'\ object\ is\ not
    | ^(?!\w*(?:memory|recursion|overflow|permission|division))\w+(?:error|exception)$
    | ^(?:\w+\ )?time(?:d\ )?out$ | ^(?:failed|unable)\ to\ (?:load|open|read|start)\ the\ [a-z]+$
    """
)
# A message of these words alone says that a step failed, and not why.
_EMPTY = re.compile(
    r"cannot|fail(?:s|ed|ure)?|errors?|exception|fatal|occ?urr?ed|completed?|with|while|during|when|in|to|of|on"
    r"|for|from|as|not|(?:load|read|open|import|export|add|process|start|install|build|test)(?:ing|ed)?"
    r"|run(?:ning)?|sav(?:e|ing)|comput(?:e|ing)|execut(?:e|ing|ion)|compil(?:e|ing|ation)|installation"
    r"|download(?:ing)?|nodes?|data|files?|results?|query|request|operation|command|script|task|job"
    r"|application|program|connection"
)
_CAUSE = re.compile(r"'[^' ]{2,}'|\.(?:so|dll|h)\b|_[A-Z]{3}|memory|alloc|denied|certificate|space left")


@lru_cache(maxsize=4096)
def is_aftermath(signature: str) -> bool:
    """Whether a signature is worth a mention only where no other is."""
    return bool(_AFTERMATH.search(signature)) or split_kind(signature)[0].endswith("Warning")


@lru_cache(maxsize=4096)
def is_generic(signature: str) -> bool:
    """Whether a signature is worded as a wrapper or a catch-all.

    >>> is_generic("Loading * - load failed"), is_generic("Loading * - the palette is empty")
    (True, False)
    """
    words = words_of(split_kind(signature)[1]) if len(signature) < 80 else []
    is_empty = bool(words) and all(map(_EMPTY.fullmatch, words))
    return is_empty or any(each.search(signature) for each in (_AFTERMATH, _WRAPPER, _CATCH_ALL))


def is_cause(signature: str) -> bool:
    """Whether a signature is neither generic nor a mere aftermath."""
    return not (is_generic(signature) or is_aftermath(signature))


def names_cause(signature: str) -> bool:
    """Whether a signature holds a name, a status or a resource that is lacking."""
    return bool(_CAUSE.search(signature))
