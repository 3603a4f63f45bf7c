"""The command line. Each command is in `commands/`, and the modules here are what they share."""
