"""The rules of Gosu: what may be done, what follows from it, and who sees it."""
