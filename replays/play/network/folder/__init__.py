"""Carries a table's messages through a folder that a sync tool shares between computers."""
