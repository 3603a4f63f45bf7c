"""What Piquet is made of: cards, options, moves, events, and the state that they fold to."""
