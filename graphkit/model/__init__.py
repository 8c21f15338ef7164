"""The graph model, and the folder that stores it."""
