"""Bots playing each other, and statistics about card sets."""
