"""`manifest.json`: what a graph was built from, and what it holds."""

from __future__ import annotations

from datetime import datetime
from typing import Any

import msgspec

from graphkit.model.config import Config

FORMAT_VERSION = 3


class Manifest(msgspec.Struct, kw_only=True):
    format: str = "graphkit"
    format_version: int = FORMAT_VERSION
    fingerprint: str = ""  # A hash of the graph's tables: equal graphs have equal fingerprints.
    facts: str = ""  # A hash of the fact tables.
    base_url: str | None = None
    stated_url: str | None = None  # The address that files beside the topics give.
    now: datetime | None = None
    english: bool = True  # False if outcomes rest on structure and marks alone.
    options: dict[str, Any] = {}
    corrections: int = 0  # The digest of the corrections that were applied.
    counts: dict[str, int] = {}
    left_out: dict[str, int] = {}
    warnings: list[str] = []
    skipped: str | None = None  # One line on the files that held no forum data.

    @property
    def has_outcomes(self) -> bool:
        """False for format 1, which tells only solved topics from the rest, and has no families or fixes."""
        return self.format_version > 1

    @property
    def config(self) -> Config:
        return msgspec.convert(self.options.get("config", {}), Config, str_keys=True)
