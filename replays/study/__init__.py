"""Learning from games: their story, the coach's review, and simulation."""
