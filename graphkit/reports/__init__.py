"""Questions answered from a stored graph. Each report is a function of its `Tables`."""
