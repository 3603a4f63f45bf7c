"""A game in play: its Host, and the Seats at it."""
