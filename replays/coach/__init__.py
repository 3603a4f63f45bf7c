"""Hints, the review of a game, and practice at one's own mistakes."""
