"""The viewer, and all that can be asked of it."""
