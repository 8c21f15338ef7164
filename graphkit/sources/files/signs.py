"""What the caller tells the readers about the records that it wants."""

from __future__ import annotations

import re
from collections.abc import Callable, Set
from typing import NamedTuple


class Signs(NamedTuple):
    """How to recognise the wanted records. Keys and column names are spelled as by `values.plain_key`."""

    in_json: re.Pattern[bytes]  # Found in JSON that holds records.
    in_page: re.Pattern[bytes]  # Found in a web page that holds records.
    opening: bytes  # A regex for how a record may begin, at which to resume after damage.
    is_record: Callable[[str, Set[str]], bool]  # Whether a key, after these earlier ones, shows a record.
    columns: Set[str]  # A row that names two of these is a table's header.
    lacking: Callable[[Set[str]], list[str]]  # The columns that a table would need besides these.
