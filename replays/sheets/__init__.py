"""Score sheets and card sets, as people type them."""
