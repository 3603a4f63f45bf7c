"""Gosu in words, and as a picture."""
