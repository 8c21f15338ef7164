"""How results are laid out for reading. `reports` chooses the layout of each report."""
