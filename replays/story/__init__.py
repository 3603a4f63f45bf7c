"""A replay in words: log lines, explanations, differences, search and JSON reports."""
