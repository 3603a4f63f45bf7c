"""Files as text: reading what people save, and the replay's JSON Lines."""
