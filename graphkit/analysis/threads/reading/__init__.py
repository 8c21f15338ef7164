"""The fitted model that reads threads: words, then roles, then the fix, then the outcome."""
