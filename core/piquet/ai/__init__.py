"""Piquet's bots and coach."""
