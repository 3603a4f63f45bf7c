"""The app that the host runs for a guest who has only `ssh`. It draws on a pipe.

Its first line of input says where to join. The rest is the guest's keys. It writes no file.
"""

import asyncio
import inspect
import os
import sys
from codecs import getincrementaldecoder
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import Any

from msgspec.structs import replace
from textual import events
from textual._xterm_parser import XTermParser
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from moviola import core, replays, tui
from moviola.core.errors import InputError
from moviola.core.translation import _
from moviola.core.user_text import printable
from moviola.replays.locale.catalogue import LANGUAGES, set_language
from moviola.replays.play.network.audited_copy import AuditError
from moviola.replays.play.network.guest_session import GuestSession
from moviola.replays.play.network.invitation import Invitation
from moviola.replays.play.network.joining import joined
from moviola.tui.app import Moviola
from moviola.tui.screens.network.while_connected import run_table
from moviola.tui.screens.table.table_screen import TableScreen
from moviola.tui.settings import Settings

# Terminal modes: the alternate screen, no cursor, no wrapping, and the mouse.
_MODES = {1049: True, 25: False, 7: False, 1000: True, 1003: True, 1006: True}
_LARGEST = 400  # columns or rows; a guest could otherwise claim a huge terminal
_OFF_LIMITS = (
    "os.",
    "shutil.",
    "subprocess.",
    "tempfile.",
    "webbrowser.",
    "glob.",
    "pathlib.",
    "sqlite3.",
)


def confine() -> None:
    """Refuse Python's usual ways to write files, run programs, or read outside the import path.

    This guards against a screen that offers a file by mistake. An audit hook is not a sandbox.
    """
    folders = [*sys.path, *core.__path__, *replays.__path__, *tui.__path__]
    own = {Path(form) for folder in folders for form in (folder, os.path.realpath(folder))}

    def is_own(path: object) -> bool:
        if not isinstance(path, str | os.PathLike):
            return isinstance(path, int)
        found = Path(os.path.abspath(path))  # noqa: PTH100, as it must not touch the disk
        return not own.isdisjoint((found, *found.parents))

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            allowed = is_own(arguments[0]) and not arguments[2] & (os.O_WRONLY | os.O_RDWR)
        elif event in ("os.listdir", "os.scandir"):
            allowed = is_own(arguments[0])
        else:
            allowed = not event.startswith(_OFF_LIMITS)
        if not allowed:
            raise PermissionError(event)

    sys.addaudithook(audit)


class PipeDriver(Driver):
    """For a terminal at the far end of standard input and output, which `ssh` has made raw."""

    def write(self, data: str) -> None:
        with suppress(OSError):  # the guest has gone, and the input will end too
            rest = data.encode(errors="replace")
            while rest:
                rest = rest[os.write(1, rest) :]

    def _set_modes(self, on: bool) -> None:
        self.write(
            "".join(
                f"\x1b[?{mode}{'h' if on == wanted else 'l'}" for mode, wanted in _MODES.items()
            )
        )

    def start_application_mode(self) -> None:
        self._set_modes(True)
        self._parser = XTermParser(False)
        size = Size(*self._size or (80, 24))
        self.send_message(events.Resize(size, size))
        self._ticking = self._loop.create_task(self._tick())
        Thread(target=self._read, daemon=True).start()

    def _read(self) -> None:
        decode = getincrementaldecoder("utf-8")("replace").decode
        with suppress(RuntimeError):  # the loop has closed
            while data := os.read(0, 1024):
                if keys := decode(data):
                    self._loop.call_soon_threadsafe(self._pass_on, self._parser.feed(keys))
            self._loop.call_soon_threadsafe(self._app.exit)

    async def _tick(self) -> None:
        """The parser needs a timeout to tell the Escape key from the start of a sequence."""
        while True:
            await asyncio.sleep(0.1)
            self._pass_on(self._parser.tick())

    def _pass_on(self, messages: Iterable[Message]) -> None:
        for message in messages:
            if not isinstance(message, events.Resize) or max(message.size) <= _LARGEST:
                self.process_message(message)

    def disable_input(self) -> None:
        self._ticking.cancel()

    def stop_application_mode(self) -> None:
        self.disable_input()
        self._set_modes(False)


class SshMoviola(Moviola):
    _BASE_PATH = inspect.getfile(Moviola)  # where its styles are

    def get_driver_class(self) -> type[Driver]:
        return PipeDriver

    def change_settings(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)


async def _play(loopback: Invitation, invitation: Invitation, size: tuple[int, int]) -> str:
    """Returns the message to print afterwards."""
    async with joined(loopback, keep=None, patience=0) as connection:
        app = SshMoviola(Settings(name="?"), lambda: TableScreen(GuestSession(connection)))

        async def until_closed() -> None:
            await connection.until(lambda: False)
            app.exit()

        confine()
        await run_table(app, until_closed(), size)
        if app.return_code:
            raise InputError(_("The table could not be drawn."))
        said = [_("The host has closed the table.")] if connection.task.done() else []
    if not connection.copy.has_full_record:
        return " ".join([*said, _("The same ssh line brings you back while it is open.")])
    said += (
        connection.copy.replay.result(),
        _("While the table is open, either of these fetches the whole record:"),
    )
    fetch = "\n".join(said)
    plain = " ".join(("ssh", "-T", *invitation.ssh[1:]))
    return f"{fetch}\n  {invitation.join_line} --save game.jsonl\n  {plain} > game.jsonl"


def main() -> int:
    first = b"".join(iter(lambda: os.read(0, 1) or b"\n", b"\n"))  # unbuffered, to lose no key
    loopback, invitation, language, columns, rows = first.decode().split()
    set_language(language if language in LANGUAGES else "en")
    size = int(columns), int(rows)
    try:
        playing = _play(Invitation.parse(loopback), Invitation.parse(invitation), size)
        words, status = asyncio.run(playing), 0
    except AuditError as error:
        words, status = str(error), 1
    except InputError as error:
        words, status = str(error), 2
    print(printable(words))
    return status


if __name__ == "__main__":
    sys.exit(main())
