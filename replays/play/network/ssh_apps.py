"""A guest with only `ssh` is lent a Moviola: a process that joins the table as any guest does."""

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
from moviola.replays.play.network.ssh import BROKEN, asyncssh
from moviola.replays.play.network.ssh_server import Session, SshServer

PROGRAM = "moviola.tui.ssh_app"
MAX_SIZE = 400, 150
KEYS_A_SECOND = 8192  # in bytes, which a moving mouse sends many of
_READ = 256
_NEEDED = ("PYTHONPATH", "PYTHONHOME", "SYSTEMROOT", "LD_LIBRARY_PATH")


class SshApps:
    def __init__(self) -> None:
        self._lent: Counter[Witness] = Counter()

    async def __call__(self, session: Session, server: SshServer, witness: Witness) -> int:
        if session.term_type is None:
            return _without_a_screen(session, server.room.host.replay)
        # A seat's second program takes the place of its first, which then ends.
        if self._lent[witness] >= (MAX_ONLOOKERS if witness is ONLOOKER else 3):
            session.stderr.write(
                _("Too many terminals are open with this invitation.").encode() + b"\r\n"
            )
            return 2
        self._lent[witness] += 1
        try:
            return await self._lend(
                session, server.invitation(witness), server.room.guest_list.bind
            )
        finally:
            self._lent[witness] -= 1

    async def _lend(self, session: Session, invitation: Invitation, bind: str) -> int:
        nearby = invitation._replace(
            address={"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}.get(bind, bind)
        )
        asked = session.env.get("LC_ALL") or session.env.get("LANG") or ""
        language = (
            asked[:2]
            if asked[:2].isalpha() and asked[:2].islower()
            else pgettext("language code", "en")
        )
        environment = {name: os.environ[name] for name in _NEEDED if name in os.environ}
        colours = "COLORTERM", "truecolor" if session.env.get("COLORTERM") else ""
        program = await asyncio.create_subprocess_exec(
            *(sys.executable, "-B", "-P", "-X", "utf8", "-m", PROGRAM),
            stdin=PIPE,
            stdout=PIPE,
            stderr=DEVNULL,
            start_new_session=True,  # Ctrl-C at the host's keyboard is not for it
            env=environment | dict([colours, ("TERM", "xterm-256color")]),
        )
        assert program.stdin
        assert program.stdout
        columns, rows = _bounded(*session.term_size[:2])
        # On its first line, since any user can read a command line.
        program.stdin.write(f"{nearby} {invitation} {language} {columns} {rows}\n".encode())
        keys = asyncio.create_task(_pass_keys(session, program.stdin))
        screen = asyncio.create_task(_pass_screen(program.stdout, session))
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


def _without_a_screen(session: Session, replay: Replay) -> int:
    """Once the game is over, `ssh -T … > game.jsonl` fetches its record."""
    if not replay.finished:
        session.stderr.write(
            _("The game is not over, so there is no record to fetch. To play, use ssh -t.").encode()
            + b"\n"
        )
        return 2
    session.stdout.write(
        jsonl.write(Replay(replay.game, replay.header_for(REFEREE), replay.timeline))
    )
    return 0


def _bounded(columns: int, rows: int) -> tuple[int, int]:
    return min(columns or 80, MAX_SIZE[0]), min(rows or 24, MAX_SIZE[1])


async def _pass_keys(session: Session, program: asyncio.StreamWriter) -> None:
    allowance = RateLimit(KEYS_A_SECOND / _READ, KEYS_A_SECOND // _READ)
    with suppress(*BROKEN):
        while True:
            try:
                if not (keys := await session.stdin.read(_READ)):
                    return
            except asyncssh.TerminalSizeChanged as size:
                columns, rows = _bounded(size.width, size.height)
                keys = f"\x1b[48;{rows};{columns};0;0t".encode()  # as a terminal would say it
            except (asyncssh.BreakReceived, asyncssh.SignalReceived):
                continue
            program.write(keys)
            await program.drain()
            allowance.spend(len(keys) / _READ)
            await asyncio.sleep(allowance.delay())


async def _pass_screen(program: asyncio.StreamReader, session: Session) -> None:
    while drawn := await program.read(2**16):
        with suppress(*BROKEN):  # the program must still be heard out
            session.stdout.write(drawn.replace(b"\n", b"\r\n"))
            await session.stdout.drain()
