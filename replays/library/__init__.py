"""The saved games as a collection: listing them, searching them, and the bin."""
