"""How a Gosu card set plays between bots, and what a change to it does."""
