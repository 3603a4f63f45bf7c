"""Handles the standard streams, which may be closed, redirected or in a legacy code page."""

import codecs
import io
import os
import sys
from contextlib import suppress
from typing import TYPE_CHECKING

import click

from moviola.core.errors import InputError
from moviola.core.translation import _, pgettext
from moviola.core.user_text import printable
from moviola.tui.cli.output import EXIT_BAD_INPUT, EXIT_OK, is_dumb, print_line, warn

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

    from moviola.tui.base_app import BaseApp

COMPLETION_VARIABLE = "_MOVIOLA_COMPLETE"  # set by the shell when Tab is pressed

_SUBSTITUTES = dict(zip("♠♥♦♣─│·–—×’“”", 'SHDC-|---x\'""', strict=True)) | {"→": "->", "…": "..."}


def _ascii_substitutes(error: UnicodeError) -> tuple[str, int]:
    """Replaces characters that the output's encoding lacks. A suit becomes its letter."""
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end]
    return "".join(_SUBSTITUTES.get(sign, "?") for sign in lacking), error.end


class _TerminalFile(io.FileIO):
    """Ignores write errors: the terminal may close at any time, and an error would hang Textual."""

    def write(self, data: "ReadableBuffer") -> int:
        try:
            return super().write(data)
        except OSError:
            return memoryview(data).nbytes


def set_up_streams() -> None:
    codecs.register_error("plain", _ascii_substitutes)
    for name in ("stdin", "stdout", "stderr"):  # in this order, to get descriptors 0, 1 and 2
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "r+", encoding="utf-8"))  # noqa: PTH123, SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="plain")
    if sys.platform != "win32" and sys.stdout.isatty():
        # Textual draws on `sys.__stderr__`. Point that at the terminal, so that `2>log` works.
        screen = io.BufferedWriter(_TerminalFile(sys.stdout.fileno(), "w", closefd=False))
        sys.__stderr__ = io.TextIOWrapper(screen, sys.stdout.encoding, "plain")  # type: ignore[misc]


def flush_streams() -> None:
    """Discards output that cannot be written, or Python would print an error as it exits."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def has_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty() and not is_dumb()


def require_terminal() -> None:
    if not has_terminal():
        raise InputError(_("This needs a terminal to draw in. Without one, try `moviola show`."))


def confirm(question: str) -> bool:
    """Asks a yes-or-no question. Without a terminal the answer is no."""
    if not sys.stdin.isatty():
        return False
    yes = pgettext("the key for yes", "y")
    click.echo(f"{printable(question)} [{yes}/N] ", nl=False, err=True)
    return sys.stdin.readline().strip().lower().startswith((yes, "y"))


def report_app_exit(app: "BaseApp") -> int:
    """After the app ends, prints where its games are or what was lost. Returns the exit status."""
    for loss in app.save_errors:
        warn(loss)
    if app.exit_message:
        with suppress(OSError):  # the terminal was closed
            print_line(app.exit_message)
    return EXIT_BAD_INPUT if app.save_errors else app.return_code or EXIT_OK
