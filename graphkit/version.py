"""The version, kept apart so that any layer can name it."""

__version__ = "0.3.0"
