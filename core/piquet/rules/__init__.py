"""The referee of a game in play: what may be done, what follows from it, and who sees it."""
