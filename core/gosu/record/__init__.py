"""What is needed to read, check and fingerprint a Gosu replay from any source."""
