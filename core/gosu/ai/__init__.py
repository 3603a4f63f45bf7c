"""What plays Gosu, and coaches it."""
