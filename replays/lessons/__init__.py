"""Lessons: the code, beside a folder of data for each game."""
