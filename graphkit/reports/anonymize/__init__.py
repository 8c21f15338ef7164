"""Copies of a graph that are fit to pass on: one with aliases for names, and one without any text.

docs/privacy.md says what each guarantees.
"""

from graphkit.reports.anonymize.identities import aliases
from graphkit.reports.anonymize.rewriting import anonymized
from graphkit.reports.anonymize.textless import new_keys, without_text

__all__ = ["aliases", "anonymized", "new_keys", "without_text"]
