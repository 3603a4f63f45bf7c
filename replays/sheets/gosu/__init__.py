"""Gosu's score sheets and card set files."""
