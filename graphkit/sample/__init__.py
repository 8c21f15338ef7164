"""A small fictional GPU help forum, for `graphkit demo` and the tests."""

from pathlib import Path

__all__ = ["SAMPLE"]

SAMPLE: Path = Path(__file__).with_name("forum.jsonl")
