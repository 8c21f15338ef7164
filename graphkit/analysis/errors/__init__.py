"""A forum's errors, and the topics that report them."""
