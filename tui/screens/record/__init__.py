"""Refereeing a real table: a score sheet that is filled in on the screen."""
