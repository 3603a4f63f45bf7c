"""Runs `host` and `join`: with the app where there is a person, and otherwise with plain lines."""

import asyncio
import json
import signal
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from random import Random

from moviola.core.errors import InputError
from moviola.core.translation import _
from moviola.core.viewpoint import ONLOOKER
from moviola.replays.model.replay import Replay
from moviola.replays.play.network.audited_copy import AuditError
from moviola.replays.play.network.guest_session import GuestSession
from moviola.replays.play.network.host_session import HostSession
from moviola.replays.play.network.hosted_table import HostedTable
from moviola.replays.play.network.invitation import Invitation
from moviola.replays.play.network.joining import joined, keeper, play_by_bot
from moviola.replays.play.network.ssh_apps import SshApps
from moviola.replays.play.network.ssh_server import SshServer, own_addresses
from moviola.replays.play.session import Session
from moviola.replays.store.game_file import GameFile
from moviola.tui.cli.output import FINE, VERDICT, say, warn
from moviola.tui.cli.terminal import has_terminal, need_terminal, take_leave
from moviola.tui.settings import load_settings


def run_host(
    room: HostedTable, save: Path | None, overwrite: bool, any_port: bool, as_json: bool
) -> int:
    async def host() -> int:
        server = SshServer(room, SshApps())
        async with server.opened(save, overwrite, any_port):
            if as_json:
                _say_json(server)
            if room.people:
                return await _play_on_screen(HostSession(server), asyncio.sleep(0))
            if not as_json:
                _say_invitations(server)
            try:
                await _report_presence(room, warn if as_json else say)
            finally:
                status = _close_file(room.host.file, room.host.replay, warn if as_json else say)
        return status

    if room.people:
        need_terminal()
    return _run(host)


def run_guest(
    invitation: Invitation, save: Path | None, force: bool, bot: str | None, seed: int | None
) -> int:
    fetching = bot is None and not has_terminal()

    async def guest() -> int:
        async with joined(
            invitation, keeper(invitation, save, force, fetching), fetching
        ) as connection:
            if not (bot or fetching):
                return await _play_on_screen(
                    GuestSession(connection), connection.until(lambda: False)
                )
            if fetching and not connection.copy.is_whole:
                need_terminal()
            try:
                if bot:
                    await play_by_bot(connection, bot, Random(seed))
            finally:
                status = _close_file(connection.copy.file, connection.copy.replay, say)
        return status

    try:
        return _run(guest)
    except AuditError as error:
        warn(f"{invitation.place}: {error}")
        return VERDICT


def _run(work: Callable[[], Awaitable[int]]) -> int:
    """A signal ends the work as Ctrl-C does, so that guests are told and files are closed."""
    ended_by: list[int] = []

    async def main() -> int:
        task = asyncio.ensure_future(work())

        def end(number: int) -> None:
            ended_by.append(number)
            task.cancel()

        with suppress(
            NotImplementedError, AttributeError, RuntimeError, ValueError
        ):  # Windows, or a thread
            for number in signal.SIGTERM, signal.SIGHUP:
                asyncio.get_running_loop().add_signal_handler(number, end, number)
        return await task

    try:
        return asyncio.run(main())
    except asyncio.CancelledError:
        return 128 + ended_by[0]


async def _play_on_screen(session: Session, connection: Awaitable[None]) -> int:
    from moviola.tui.app import Moviola
    from moviola.tui.screens.network.connection import run_table
    from moviola.tui.screens.table.table_screen import TableScreen

    app = Moviola(load_settings(), lambda: TableScreen(session))
    try:
        await run_table(app, connection)
    finally:
        status = take_leave(app)
    return status


def _say_json(server: SshServer) -> None:
    guests, watch = server.invitations(), server.invitation(ONLOOKER)
    report = {
        "port": watch.port,
        "file": str(server.room.host.file.path),
        "invitations": {name: str(each) for name, each in guests.items()},
        "ssh": {name: each.ssh for name, each in guests.items()},
        "onlookers": {"invitation": str(watch), "ssh": watch.ssh},
        "key": server.fingerprint,
    }
    say(json.dumps(report))


def _say_invitations(server: SshServer) -> None:
    watch = server.invitation(ONLOOKER)
    say(_("Send each guest one of their lines: the first for Moviola, the second for plain ssh."))
    for name, invitation in [*server.invitations().items(), (_("Onlookers"), watch)]:
        say(f"\n{name}", bold=True)
        say(f"  {invitation.join_line}\n  {invitation.ssh_line}")
    say("\n" + _("ssh will show this key: {key}").format(key=server.fingerprint))
    others = [each for each in own_addresses() if each not in (watch.address, "127.0.0.1")]
    if others and not server.room.guest_list.bind:
        say(
            _("This computer's other addresses, for --address: {addresses}").format(
                addresses=", ".join(others)
            )
        )
    say(_("The game is saved in {path}").format(path=server.room.host.file.path))


async def _report_presence(room: HostedTable, tell: Callable[[str], None]) -> None:
    """Until the game is over and every guest has left."""
    emptied = asyncio.create_task(room.emptied())
    emptied.add_done_callback(lambda _task: room.changes.announce())
    away, trouble = set(room.company.away), None
    while not emptied.done():
        await room.changes.next().wait()
        was, away, players = away, set(room.company.away), room.host.replay.players
        with suppress(OSError):  # the output may have been closed
            for seat in sorted(was ^ away):
                text = _("{name} is away.") if seat in away else _("{name} is at the table.")
                tell(text.format(name=players[seat]))
            if trouble != (trouble := room.host.file.trouble) and trouble:
                warn(trouble)


def _close_file(file: GameFile, replay: Replay, tell: Callable[[str], None]) -> int:
    message = file.put_away()
    if file.trouble:
        raise InputError(message)
    with suppress(OSError):
        tell(f"{file.path}: {replay.result()}")
    return FINE
