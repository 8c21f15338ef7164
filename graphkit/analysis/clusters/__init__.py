"""Subjects: which topics belong together, and what to call them."""
