"""Topics as words, and finding those closest to a question."""
