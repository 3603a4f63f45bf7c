"""Exports a game for someone else: as a replay, a transcript, a web page or a sheet."""
