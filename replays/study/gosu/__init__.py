"""What simulated games of Gosu say about its cards."""
