"""Gosu on record: its score sheet, its card sets, and figures about them."""
