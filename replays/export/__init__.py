"""Copies of a game for someone else."""
