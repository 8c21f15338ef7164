"""Textbook statistics, for many groups at once. They use NumPy alone: `scipy.stats` is slow to import."""
