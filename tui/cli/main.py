"""The entry point of the `moviola` program: sets up the process, runs the command, and exits."""

import gc
import sys
from glob import glob
from typing import NoReturn


def main() -> NoReturn:
    # Importing makes many objects and little garbage, so collect less often before it starts.
    gc.set_threshold(20_000)
    from moviola.tui.cli.dispatch import run
    from moviola.tui.cli.terminal import flush_streams, set_up_streams

    set_up_streams()
    status = run([name for argument in sys.argv[1:] for name in _expanded(argument)])
    flush_streams()
    gc.freeze()  # or Python would search every object for garbage as it exits
    sys.exit(status)


def _expanded(argument: str) -> list[str]:
    """Windows leaves it to each program to expand `*.jsonl`."""
    wild = sys.platform == "win32" and "*" in argument
    return (glob(argument) if wild else []) or [argument]  # noqa: PTH207
