"""Runs Moviola on the host's machine for a guest who has only `ssh`.

Each app is a separate process, which joins the table as any other guest does.
"""

import asyncio
import os
import sys
from asyncio.subprocess import PIPE
from collections import Counter
from contextlib import suppress

from moviola.core.translation import _, pgettext
from moviola.core.user_text import one_line
from moviola.core.viewpoint import ONLOOKER, REFEREE, Witness
from moviola.replays.formats import jsonl
from moviola.replays.model.replay import Replay
from moviola.replays.play.network.addresses import LOOPBACK_OF
from moviola.replays.play.network.hosted_table import MAX_ONLOOKERS, RateLimit
from moviola.replays.play.network.ssh import CONNECTION_ERRORS, asyncssh
from moviola.replays.play.network.ssh_server import SshProcess, SshServer

PROGRAM = "moviola.tui.ssh_app"
MAX_SIZE = 400, 150
INPUT_BYTES_A_SECOND = 8192  # generous, because a moving mouse sends many
_READ_SIZE = 256
_INHERITED_VARIABLES = (
    *("PYTHONPATH", "PYTHONHOME", "SYSTEMROOT", "LD_LIBRARY_PATH"),
    *("HOME", "USERPROFILE"),  # asyncssh fails without a home folder, though it needs nothing there
)
_FIXED_VARIABLES = {"TERM": "xterm-256color", "USERNAME": "moviola"}  # it wants a user's name too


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
            status, error = await self._run_app(process, server, witness)
        except TimeoutError:  # it was killed after the guest had gone
            return 2
        except OSError as cause:
            status, error = 2, str(cause)
        finally:
            self._running[witness] -= 1
        if status and error:
            _report_failure(process, server, witness, error)
            return 2
        return status

    async def _run_app(
        self, process: SshProcess, server: SshServer, witness: Witness
    ) -> tuple[int, str]:
        """Returns the app's exit status, and the last line of its errors."""
        invitation = server.invitation(witness)
        local_invitation = invitation._replace(address=LOOPBACK_OF.get(server.bind, server.bind))
        locale = process.env.get("LC_ALL") or process.env.get("LANG") or ""
        language = (
            locale[:2]
            if locale[:2].isalpha() and locale[:2].islower()
            else pgettext("language code", "en")
        )
        environment = {
            name: os.environ[name] for name in _INHERITED_VARIABLES if name in os.environ
        }
        environment["COLORTERM"] = "truecolor" if process.env.get("COLORTERM") else ""
        program = await asyncio.create_subprocess_exec(
            *(sys.executable, "-B", "-P", "-X", "utf8", "-m", PROGRAM),
            stdin=PIPE,
            stdout=PIPE,
            stderr=PIPE,
            start_new_session=True,  # so that the host's Ctrl-C does not reach it
            env=environment | _FIXED_VARIABLES,
        )
        assert program.stdin
        assert program.stdout
        assert program.stderr
        columns, rows = _limited_size(*process.term_size[:2])
        # The secret goes on standard input, because any user can read a command line.
        program.stdin.write(
            f"{local_invitation} {invitation} {language} {columns} {rows}\n".encode()
        )
        keys = asyncio.create_task(_pass_keys(process, program.stdin))
        screen = asyncio.create_task(_pass_screen(program.stdout, process))
        error = asyncio.create_task(_last_line(program.stderr))
        try:
            await asyncio.wait([keys, screen], return_when=asyncio.FIRST_COMPLETED)
            program.stdin.close()
            async with asyncio.timeout(5):
                await screen
                return await program.wait(), await error
        finally:
            keys.cancel()
            screen.cancel()
            error.cancel()
            with suppress(ProcessLookupError):
                program.kill()
            await program.communicate()


async def _last_line(stream: asyncio.StreamReader) -> str:
    tail = b""
    while data := await stream.read(2**16):
        tail = (tail + data)[-1000:]
    return one_line(tail.decode(errors="replace").strip().rpartition("\n")[2])


def _report_failure(process: SshProcess, server: SshServer, witness: Witness, cause: str) -> None:
    """Only the host is told the cause, which may name files on the host's computer."""
    table = server.hosted_table
    name = _("onlooker") if witness is ONLOOKER else table.host.replay.players[witness]
    notice = _("The table could not be drawn over ssh ({name}): {cause}")
    server.notices.append(notice.format(name=name, cause=cause))
    table.changes.announce()
    apology = _("Moviola failed on the host's computer. The host has been told why.")
    process.stderr.write(f"{apology}\r\n".encode())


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
