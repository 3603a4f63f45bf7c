"""One module for each command: `moviola show` is the function `show` in `show.py`.

To add a command, write its module and name it in `COMMAND_NAMES` in `group.py`.

`--help` and Tab completion import all of these modules. So a command imports its screens and the
network code inside its function, because Textual and asyncssh are slow to import.
"""
