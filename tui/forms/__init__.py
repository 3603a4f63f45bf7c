"""Widgets for entering data: the rules of a game, and the fields of a score sheet."""
