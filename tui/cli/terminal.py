"""The standard streams as they really come: closed, redirected, dumb, or in a legacy code page."""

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
from moviola.tui.cli.output import FINE, UNREADABLE, is_dumb, say, warn

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

    from moviola.tui.base_app import BaseApp

COMPLETION_VARIABLE = "_MOVIOLA_COMPLETE"  # set by the shell when Tab is pressed

_PLAIN = dict(zip("♠♥♦♣─│·–—×’“”", 'SHDC-|---x\'""', strict=True)) | {"→": "->", "…": "..."}


def _in_plain_letters(error: UnicodeError) -> tuple[str, int]:
    """For what an encoding lacks. A suit becomes the letter that is typed for it."""
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end]
    return "".join(_PLAIN.get(sign, "?") for sign in lacking), error.end


class _Screen(io.FileIO):
    """The terminal may close at any time, and a write that failed would hang Textual."""

    def write(self, data: "ReadableBuffer") -> int:
        try:
            return super().write(data)
        except OSError:
            return memoryview(data).nbytes


def open_streams() -> None:
    codecs.register_error("plain", _in_plain_letters)
    for name in ("stdin", "stdout", "stderr"):  # in order, so that each takes its own number
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "r+", encoding="utf-8"))  # noqa: PTH123, SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="plain")
    if sys.platform != "win32" and sys.stdout.isatty():
        # Textual draws on this stream, which `2>log` would take from the terminal.
        screen = io.BufferedWriter(_Screen(sys.stdout.fileno(), "w", closefd=False))
        sys.__stderr__ = io.TextIOWrapper(screen, sys.stdout.encoding, "plain")  # type: ignore[misc]


def drain_streams() -> None:
    """Python would complain, as it exits, of output that nobody is there to read."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def has_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty() and not is_dumb()


def need_terminal() -> None:
    if not has_terminal():
        raise InputError(_("This needs a terminal to draw in. Without one, try `moviola show`."))


def confirm(question: str) -> bool:
    """No, unless somebody is there to say yes."""
    if not sys.stdin.isatty():
        return False
    yes = pgettext("the key for yes", "y")
    click.echo(f"{printable(question)} [{yes}/N] ", nl=False, err=True)
    return sys.stdin.readline().strip().lower().startswith((yes, "y"))


def take_leave(app: "BaseApp") -> int:
    """Say what became of the games, once the app has ended. Returns the exit status."""
    for loss in app.losses:
        warn(loss)
    if app.farewell:
        with suppress(OSError):  # the terminal was closed
            say(app.farewell)
    return UNREADABLE if app.losses else app.return_code or FINE
