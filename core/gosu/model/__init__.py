"""What Gosu is made of: cards, options, moves, events, and the state that they fold to."""
