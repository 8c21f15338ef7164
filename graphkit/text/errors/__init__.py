"""Find the errors that a text reports, and name each by a signature. `find.py` is the way in."""
