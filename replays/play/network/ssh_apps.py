"""Runs Moviola on the host's machine for a guest who has only `ssh`.

Each app is a separate process, which joins the table as any other guest does.
"""

import asyncio
import os
import sys
from asyncio.subprocess import DEVNULL, PIPE
from collections import Counter
from contextlib import suppress

from moviola.core.translation import _, pgettext
from moviola.core.viewpoint import ONLOOKER, REFEREE, Witness
from moviola.replays.formats import jsonl
from moviola.replays.model.replay import Replay
from moviola.replays.play.network.hosted_table import MAX_ONLOOKERS, RateLimit
from moviola.replays.play.network.invitation import Invitation
from moviola.replays.play.network.ssh import CONNECTION_ERRORS, asyncssh
from moviola.replays.play.network.ssh_server import SshProcess, SshServer

PROGRAM = "moviola.tui.ssh_app"
MAX_SIZE = 400, 150
INPUT_BYTES_A_SECOND = 8192  # generous, because a moving mouse sends many
_READ_SIZE = 256
_INHERITED_VARIABLES = ("PYTHONPATH", "PYTHONHOME", "SYSTEMROOT", "LD_LIBRARY_PATH")


class SshApps:
    """Starts an app for each plain `ssh` session, up to a limit for each invitation."""

    def __init__(self) -> None:
        self._running: Counter[Witness] = Counter()

    async def __call__(self, process: SshProcess, server: SshServer, witness: Witness) -> int:
        if process.term_type is None:
            return _send_record(process, server.hosted_table.host.replay)
        # A seat may briefly have several apps: a new one replaces the last, which then exits.
        if self._running[witness] >= (MAX_ONLOOKERS if witness is ONLOOKER else 3):
            process.stderr.write(
                _("Too many terminals are open with this invitation.").encode() + b"\r\n"
            )
            return 2
        self._running[witness] += 1
        try:
            return await self._run_app(
                process, server.invitation(witness), server.hosted_table.guest_list.bind
            )
        finally:
            self._running[witness] -= 1

    async def _run_app(self, process: SshProcess, invitation: Invitation, bind: str) -> int:
        local_invitation = invitation._replace(
            address={"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}.get(bind, bind)
        )
        locale = process.env.get("LC_ALL") or process.env.get("LANG") or ""
        language = (
            locale[:2]
            if locale[:2].isalpha() and locale[:2].islower()
            else pgettext("language code", "en")
        )
        environment = {
            name: os.environ[name] for name in _INHERITED_VARIABLES if name in os.environ
        }
        colours = "COLORTERM", "truecolor" if process.env.get("COLORTERM") else ""
        program = await asyncio.create_subprocess_exec(
            *(sys.executable, "-B", "-P", "-X", "utf8", "-m", PROGRAM),
            stdin=PIPE,
            stdout=PIPE,
            stderr=DEVNULL,
            start_new_session=True,  # so that the host's Ctrl-C does not reach it
            env=environment | dict([colours, ("TERM", "xterm-256color")]),
        )
        assert program.stdin
        assert program.stdout
        columns, rows = _limited_size(*process.term_size[:2])
        # The secret goes on standard input, because any user can read a command line.
        program.stdin.write(
            f"{local_invitation} {invitation} {language} {columns} {rows}\n".encode()
        )
        keys = asyncio.create_task(_pass_keys(process, program.stdin))
        screen = asyncio.create_task(_pass_screen(program.stdout, process))
        try:
            await asyncio.wait([keys, screen], return_when=asyncio.FIRST_COMPLETED)
            program.stdin.close()
            async with asyncio.timeout(5):
                await screen
                return await program.wait()
        finally:
            keys.cancel()
            screen.cancel()
            with suppress(ProcessLookupError):
                program.kill()
            await program.communicate()


def _send_record(process: SshProcess, replay: Replay) -> int:
    """Serve a session with no terminal: `ssh -T … > game.jsonl` fetches a finished game."""
    if not replay.finished:
        process.stderr.write(
            _("The game is not over, so there is no record to fetch. To play, use ssh -t.").encode()
            + b"\n"
        )
        return 2
    process.stdout.write(
        jsonl.write(Replay(replay.game, replay.header_for(REFEREE), replay.timeline))
    )
    return 0


def _limited_size(columns: int, rows: int) -> tuple[int, int]:
    return min(columns or 80, MAX_SIZE[0]), min(rows or 24, MAX_SIZE[1])


async def _pass_keys(process: SshProcess, program: asyncio.StreamWriter) -> None:
    rate_limit = RateLimit(INPUT_BYTES_A_SECOND / _READ_SIZE, INPUT_BYTES_A_SECOND // _READ_SIZE)
    with suppress(*CONNECTION_ERRORS):
        while True:
            try:
                if not (keys := await process.stdin.read(_READ_SIZE)):
                    return
            except asyncssh.TerminalSizeChanged as size:
                columns, rows = _limited_size(size.width, size.height)
                keys = f"\x1b[48;{rows};{columns};0;0t".encode()  # a terminal's resize report
            except (asyncssh.BreakReceived, asyncssh.SignalReceived):
                continue
            program.write(keys)
            await program.drain()
            rate_limit.spend(len(keys) / _READ_SIZE)
            await asyncio.sleep(rate_limit.delay())


async def _pass_screen(program: asyncio.StreamReader, process: SshProcess) -> None:
    while drawn := await program.read(2**16):
        with suppress(*CONNECTION_ERRORS):  # keep reading after a drop, or the app would block
            process.stdout.write(drawn.replace(b"\n", b"\r\n"))
            await process.stdout.drain()
