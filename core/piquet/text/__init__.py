"""Piquet in words, and as a picture."""
