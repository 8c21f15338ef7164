"""Find the errors that a text reports, and name each by a signature."""

from graphkit.text.errors.find import find_errors
from graphkit.text.errors.patterns import Pattern
from graphkit.text.errors.readings import ErrorLine

__all__ = ["ErrorLine", "Pattern", "find_errors"]
