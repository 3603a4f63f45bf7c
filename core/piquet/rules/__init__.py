"""The rules of Piquet: what may be done, what follows from it, and who sees it."""
