"""A game in memory: its header, its timeline, and what is said about it."""
