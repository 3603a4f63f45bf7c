"""Checking a record against the rules, and comparing two records."""
