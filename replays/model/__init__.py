"""A game in memory: its header, timeline, notes, claims and verdicts."""
