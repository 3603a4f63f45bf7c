"""The viewer, in which a game is stepped through."""
