"""Piquet on paper: its score sheet."""
