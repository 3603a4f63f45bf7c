"""Reads and writes Piquet score sheets."""
