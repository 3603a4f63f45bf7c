"""What plays Piquet, and coaches it."""
