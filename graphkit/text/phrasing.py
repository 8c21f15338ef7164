"""Small pieces of the sentences and labels that graphkit writes."""


def counted(count: int, noun: str) -> str:
    """A count with its noun, which takes an s in the plural.

    >>> counted(1, "node"), counted(1200, "node")
    ('1 node', '1,200 nodes')
    """
    return f"{count:,} {noun}{'s' * (count != 1)}"


def shortened(text: str, length: int) -> str:
    """At most `length` characters, of which the last is an ellipsis if the text was cut.

    >>> shortened("out of memory", 8), shortened("crash", 8)
    ('out of …', 'crash')
    """
    return text if len(text) <= length else text[: length - 1] + "…"
