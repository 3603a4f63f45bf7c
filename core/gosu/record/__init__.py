"""What it takes to read a stranger's record of Gosu."""
