"""Gosu's bots and coach."""
