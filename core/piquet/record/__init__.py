"""Reads and checks a record of Piquet that may be wrong, partial or from an older release."""
