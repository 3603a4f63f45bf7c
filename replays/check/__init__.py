"""Holding a record against the rules, or against another."""
