"""What the caller tells the readers about the records that it wants."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Set
from typing import NamedTuple


class Signs(NamedTuple):
    """How to recognise the wanted records. Keys and column names are spelled as by `values.plain_key`."""

    in_json: re.Pattern[bytes]  # Found in JSON that holds records.
    in_page: re.Pattern[bytes]  # Found in a web page that holds records.
    opening: bytes  # A regex for how a record may begin, at which to resume after damage.
    is_record: Callable[[str, Set[str]], bool]  # Whether a key, after these earlier ones, shows a record.
    columns: Set[str]  # A row that names two of these is a table's header.
    is_readable: Callable[[Set[str]], bool]  # Whether a table with these columns may hold records.
    # What rows with these names lack, if they are like records.
    unread: Callable[[Iterable[str]], str | None]
    # The kinds of file that are often taken for the wanted ones, and how each starts.
    foreign: Mapping[str, re.Pattern[bytes]]
