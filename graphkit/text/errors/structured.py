"""The message inside a record: JSON, a printed dictionary, XML or logfmt, escaped or not."""

import re

from graphkit.text.errors.line_kinds import COMPLAINT

_KEY = r"(?:error_?(?:message|msg|description)|message|msg|reason|details?|description|error|err|faultstring)"
_FIELD = re.compile(
    rf"""(?<![\w<]) (?P<key>{_KEY}) (?: \\*["']\ ?(?::|=>)\ ?u? | = ) (?P<quote>\\*["'])
          (?P<value>.{{6,}}?) (?: (?<!\\)(?P=quote)(?=\ ?[,}}\])]|$|\ [\w.]+=) | $ )
    | <(?P<tag>{_KEY})> (?P<inside>[^<]{{6,}})""",
    re.VERBOSE | re.IGNORECASE,
)
_MAY_HOLD_ONE = re.compile(r"""[:=>] ?u?\\*["']|</""")  # far cheaper to look for
_OF_FAILURE = re.compile(r"(?i)err|exception|fault|fatal|fail|(?:code|status)\W{1,5}[45]\d\d\b")
_CALM = re.compile(r"""(?i)\b(?:level|severity)\W{1,5}(?:info|debug|trace|warn)""")
_ESCAPE = re.compile(r"""\\+(["'/]|u00(?:22|27|3c|3e))""")


def field_message(line: str) -> str:
    r"""The text of the field that says what went wrong in a plain line, or "". One named as the error wins.

    >>> field_message(r'{"status": 400, "error": {"reason": "no index \"ink\"\nat line 2"}}')
    'no index "ink"'
    """
    if not _MAY_HOLD_ONE.search(line):
        return ""
    fields = [
        ((field["key"] or field["tag"]).lower(), field["value"] or field["inside"])
        for field in _FIELD.finditer(line)
    ]
    if not fields or _CALM.search(line) or not _OF_FAILURE.search(line):
        return ""
    told = [
        (value.count(" ") < 3, not key.startswith("err"), order, value)
        for order, (key, value) in enumerate(fields)
        if " " in value and (key.startswith("err") or COMPLAINT.search(value))
    ]
    if not told:
        return ""
    text = _ESCAPE.sub(lambda escape: escape[1] if len(escape[1]) == 1 else "'", min(told)[-1])
    return field_message(text) or re.split(r"\\+[nr]", text)[0].strip()
