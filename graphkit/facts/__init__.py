"""What the forum recorded: its saved copies merged, with users, links and quotes resolved."""
