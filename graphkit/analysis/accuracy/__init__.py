"""How often graphkit is right on a forum: what people did there is hidden, and must be found again."""
