"""From a message to its signature: keep the core, and mask what changes from one report to the next."""

import re

from graphkit.text.errors.line_kinds import COMPLAINT, FAILURE

MAX_WORDS = 24

_PATH = r"""(?x:
    (?: [A-Z]:[/\\] | (?<![\w/\\])(?<!\w\.)(?:[a-z]:|~|\.{1,3}|…)?[/\\](?!/\ )  # from a root,
      | (?<![\w.@+-])[\w.@+-]++[/\\](?=[^\s/\\]*+[/\\]|[\w-]++(?:\ \w++)?\.\w)  # or relative, unlike "and/or"
    )(?=[^\s)])
    (?:[^\s/\\'":]*+(?:\ [^\s/\\'":,]++){0,3}[/\\](?<!\ .))*+   # folders, which may hold spaces
    (?:[\w-]++(?:\ [\w()-]++){1,3}(?=\.[a-z]))?[^\s'",;:)\]>]*(?<!\.)(?::\d+)*  # the file, and a line in it
)"""
_FILE = (
    r"[\w+.-]+\.(?:txt|xml|json|ya?ml|csv|png|jpe?g|tiff?|bmp|dds|zip|gz|tar|pth?|pkl|ckpt|h5|npy|bin|dat|log"
    r"|o|obj|py|cpp|cxx|cc|cu|c|js|dcm|nii|nrrd|nhdr|mh[ad]|vt[kpu]|stl|ply|mdl|fbx|wav|ogg|mp[34]|pdf|html)"
    r"\b(?::\d+)*"
)
# A missing library or header is the cause itself, so its name outlives its folder and its version.
_LIBRARY = re.compile(
    r"([\w+-]+?)(?:[-_.]\d[\d._]*)?\.(so|dll|dylib|lib|a|h|hpp|hxx)(?:\.\d+)*$", re.IGNORECASE
)
# A quotation after one of these is the user's data, not a name from the program.
_DATA_NOUN = re.compile(
    r"\b(?:file|filename|path|directory|folder|url|id|node|volume|segment|segmentation|model|layer|tag"
    r"|host|user|value|string|float|base \d+|input|branch|local object|denied|exists|#\d)[ :=]+$"
)
_NAME = re.compile(
    r"(?:(?:class|struct|const|virtual|static|void|int|bool|public:|__\w+call|__cdecl) )*+([^\s(<]+)"
)

# What stands before a message: stray punctuation, tags, an object, a file and line, a label.
_LEAD = re.compile(
    rf"""(?:(?:
        (?:[-:.,*!\ ]|"(?=[^"]*"?$))+(?=[\w\[("]{{2}})
      | \[(?![Ee]rr|Win|SSL|/|[A-Z]:)[^\[\]]{{0,80}}\][\ :.]+(?=\w)
      | [\w:]+\ ?\((?:0x)?[\dA-Fa-f]{{6,16}}\):\ ?                       # an object and its address
      | {_PATH}(?:[:(,]\ ?\d+\)?)*(?::|\ -)\ (?=\S)(?![Nn]o\ such|[Pp]ermission|cannot\ open)
      | (?:{_FILE}|\d+[:(]\d+\)?)(?:,\d+|\(\d+\))?:?\ (?=[A-Z'])
      | \d{{4}}\ \(\w{{5}}\):\  | (?:Description|Message|[Ee]rror|Warning|invalid\ argument\ \d+):\ (?=\S)
    ))*+""",
    re.VERBOSE,
)
_METHOD = re.compile(
    r"(?:[\w*&:<>,]+ ){0,5}?\*?((?:\w+::)+~?\w+|(?=[A-Za-z]+[a-z][A-Z])\w++)(?:\([^()]*\))?(?: const)?"
    r"(?: failed)? ?(?::| -) "
)
_QUOTE = re.compile(
    r"""(?=[ub'"])(?<![\w'"])[ub]?(['"])((?:[^'"]++|(?<=\w)'(?=[a-z]\b)|(?!\1).)*+)(?:\1|$)"""
)

# Where the core of a message ends: at its source location, a full stop, advice, or the values observed.
_PLACE = re.compile(
    r" (?:at|in) \*(?:$|[.,:].*)|,? (?:at |on )?line \*.*| referenced in .*| in call to _.*| at$"
)
_SENTENCE_END = re.compile(
    r"[.!?]++(?<!\.\.\.)(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\bvs\.)(?=\s|$|(?:You|Please|The|This|If|Use|Try|See) )"
    r"|\\n|; | · |\|(?<!\|\|)(?: |$)"
)
_ADVICE = re.compile(
    r" (?:(?:- |\()?(?:[Pp]lease|[Dd]id you|[Mm]ake sure|Hint|[Cc]onsider|[Ss]ee (?:also|the|\*)"
    r"|[Tt]ry (?!to)|[Pp]erhaps|[Mm]aybe|[Tt]his (?:may|might|could|is likely)|Traceback"
    r"|(?:Use|You|How|What|Why|Any|I) )"
    r"|(?:when|while|after) (?:I|trying|using|running|training)\b|(?<=, )after \*|\w+ my |at [\w.$<>]+ ?\(\*)"
)
_OBSERVED = re.compile(r",? but (?:got|found|received|have|is|was|it|\*)|, (?:got|found) |: \*[ ,]")

_ASIDE = re.compile(r" \((?:[^()]|\([^()]*\))*+\)?")
_STATUS = (
    r"(?:[Ss]tatus|[Cc]ode|[Ee]rrno|[Ee]rror|signal|exitcode|HTTP|HRESULT)[ :=]{1,3}[(<]?-?"
    r"(?:0x[\dA-Fa-f]+|\d+)\b|\b(?:ORA|TNS|PLS|DPI)-\d{4,5}\b|\b[45]\d\d(?=[ ](?:Client|Server)[ ]Error)"
)
_VALUE = re.compile(
    rf"""(?![ ]|(?<=[A-Za-z])[a-z])(?:   # no value begins at a space or inside a word: skip those at once
      (?P<kept>{_STATUS}|'[^' ]+'|(?<!got\ )(?<!,\ )\b[0-3]D\b)
    | \b(?:torch\.(?:cuda\.)?)?(?:Size|\w*Tensor)\ ?\(\[[^\]]*\]\) | <[\w. ]+\ at\ \w+>    # Python's reprs
    | \[(?!Err|Win|SSL)(?:[^\[\]]|\[[^\[\]]*\])*+(?:\]|$) | \{{[^{{}}]*\}} | \(\ ?-?\d[\d\ ,.xL-]*\)  # shapes
    | (?<=\w)\((?=[^()]*=)(?:[^()]|\([^()]*\))*+\)?                                 # a dump of settings
    | \b(?:torch\.(?:cuda\.)?|CUDA|CPU)?(?:Float|Double|Half|Long|Int|Byte|Bool|BFloat16)(?:Tensor|Type)?\b
    | \b(?:c10::(?:Half|BFloat16)|torch\.(?:b?float|u?int)\d+|cuda:\d+|cpu\b(?!,))  # tensor types and devices
    | \b[\da-f]{{8}}-[\da-f-]{{27}}\b | \b0x[\dA-Fa-f]+ | \b(?=[A-Fa-f]*\d)[\dA-Fa-f]{{7,}}\b  # ids, hashes
    | (?<![\w*])[-+v]?\d+(?:[.,:x]\d+)*(?:e[-+]?\d+|(?:\+|\.?(?:post|dev|rc|a|b)(?=\d))\w+)?  # numbers,
      (?:\ ?(?:[KMGT]i?B|bytes)\b|st|nd|rd|th|[DdL]|ms|s)?(?![A-Za-z])                # with their units
    | (?<=[A-Za-z]_)\d+\b | (?<=[a-z]{{4}})(?<!float)\d+\b(?<!64)(?<!32)              # a counter after a name
    )""",
    re.VERBOSE,
)
_LOCATION = re.compile(
    rf"""(?![ ]|(?<=[A-Za-z])[a-z])(?:\b[a-z]+://[^\s'"]*[^\s'".,)]|{_PATH}|(?<![\w+.-]){_FILE})"""
)
_RUN = re.compile(r"\*(?:[ ,;:x+]*\*)+|<\*>")
_LOADED_AS = re.compile(r"(?<=\bload):? .+(?= as an? )")  # an unquoted name of the user's
# And one that follows a word for what it names, and is followed by where it is or that it is missing.
_AFTER_NOUN = re.compile(
    r"(\b(?:[Uu]ser(?:name)?|[Hh]ost(?:name)?|[Aa]ccount|[Cc]ontainer|[Pp]od|[Nn]ode|[Jj]ob|[Ss]ession) )"
    r"(?:(?!(?:is|was|has|does|did|can|could|not?|id|name|data|input|file|type|list|to|in|of|or|and|for)\b)"
    r"[\w.@-]+ ){1,2}?(?=from |not found|does not exist|already exists)"
)
_TRAILER = re.compile(r" \[(?:-[Wf]|[A-Za-z]:|/)[^\]]*\]?$")  # a compiler's flag, or MSBuild's project


def mask(message: str) -> str:
    """The core of a plain message, with its changing parts as `*`.

    >>> mask("Cannot fit 12 rows of '/data/a.csv' into [3, 4] (see log). Please free some memory.")
    'Cannot fit * rows of * into *'
    """
    text = _mask_names(_strip_lead(_TRAILER.sub("", message[:600])))
    text = _mask_values(_cut(_cut(text, _SENTENCE_END, after=2), _ADVICE, after=2))
    text = _cut(_cut(text, _PLACE, after=2), _OBSERVED, after=6)
    text = " ".join(text.split()[:MAX_WORDS]).rstrip(' .,:;!-"}')
    return text if "(" in text else text.rstrip(")")


def mask_sentence(sentence: str) -> str:
    """A plain sentence with the changing parts masked as in a message, and nothing cut off."""
    return _mask_values(_mask_names(sentence))


def _mask_names(text: str) -> str:
    text = _AFTER_NOUN.sub(r"\1* ", _LOADED_AS.sub(" *", text))
    if "'" in text or '"' in text:
        text = _QUOTE.sub(_quoted, text)
    if "." in text or "/" in text or "\\" in text:
        text = _LOCATION.sub(lambda place: _library(place[0]) or "*", text)
    return text


def _mask_values(text: str) -> str:
    text = _VALUE.sub(_value, text)
    return _ASIDE.sub(_aside, _RUN.sub("*", text))


def _strip_lead(text: str) -> str:
    """Drop the place that a message begins with. A method's name stays where the rest says too little."""
    text = _LEAD.sub("", text, count=1)
    if method := _METHOD.match(text):
        rest = _strip_lead(text[method.end() :])
        return rest if len(re.findall(r"\b[A-Za-z]+ ", rest[:80])) >= 4 else f"{method[1]}: {rest}"
    return text


def _library(path: str) -> str:
    found = _LIBRARY.fullmatch(path.replace("\\", "/").rpartition("/")[2])
    return f"{found[1]}.{found[2]}" if found else ""


def _quoted(quote: re.Match[str]) -> str:
    """A quoted name from the program stays, since it tells causes apart. Quoted data is masked."""
    inside = quote[2].strip()
    if library := _library(inside):
        return f"'{library}'"
    if _LOCATION.search(inside):
        return "*"
    if 0 < len(inside) <= 2 and not inside.isdigit():
        return f"'{inside}'"
    if not (name := _NAME.match(inside)):
        return "*"
    is_code = "::" in inside or name.end() == len(inside) or inside[name.end()] in "(<"
    before = quote.string[max(0, quote.start() - 20) : quote.start()]
    is_data = "::" not in inside and _DATA_NOUN.search(before)
    if is_code and not is_data and re.match(r"[-.]*[A-Za-z_]", name[1]):
        return "'" + re.sub(r"(?<=_)\d+[a-z]?$|(?<=[=<>]=).*|@\d+$", "*", name[1]) + "'"
    return f"'{inside}'" if COMPLAINT.search(inside) and len(inside) < 60 else "*"


def _value(value: re.Match[str]) -> str:
    """`*`, in the brackets of an index or a call. A status or a name stays."""
    is_attached = value.string[value.start() - 1 : value.start()].isalnum()
    return value["kept"] or ({"[": "[*]", "(": "(*)"}.get(value[0][0], "*") if is_attached else "*")


def _aside(aside: re.Match[str]) -> str:
    """Brackets give detail, unless they give the cause or a status."""
    is_cause = FAILURE.search(aside[0]) and len(aside[0]) < 45
    return aside[0] if is_cause or re.search(_STATUS, aside[0][:24]) else ""


def _cut(text: str, ending: re.Pattern[str], after: int) -> str:
    """The text up to the first ending that has at least so many words before it."""
    for end in ending.finditer(text):
        if len(re.findall(r"[^\W\d]{2,}", text[: end.start()])) >= after:
            return text[: end.start()]
    return text
