"""Runs `host` and `join`: with the app where there is a person, and otherwise with plain lines."""

import asyncio
import json
import signal
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from moviola.core.errors import InputError
from moviola.core.translation import _
from moviola.core.viewpoint import ONLOOKER
from moviola.replays.model.replay import Replay
from moviola.replays.play.network.audited_copy import AuditError
from moviola.replays.play.network.hosted_table import HostedTable
from moviola.replays.play.network.hosting import HostSession
from moviola.replays.play.network.invitation import Invitation
from moviola.replays.play.network.joining import GuestSession, joined, keeper, play_by_bot
from moviola.replays.play.network.ssh_apps import SshApps
from moviola.replays.play.network.ssh_server import SshServer, own_addresses
from moviola.replays.store.game_file import GameFile
from moviola.replays.store.library import put_away
from moviola.tui.cli.output import FINE, VERDICT, say, warn
from moviola.tui.cli.terminal import has_terminal, need_terminal, take_leave
from moviola.tui.settings import load_settings

if TYPE_CHECKING:
    from moviola.replays.play.network.gathering import Gathering


def run_host(
    room: HostedTable, save: Path | None, overwrite: bool, any_port: bool, as_json: bool
) -> int:
    async def host() -> int:
        server = SshServer(room, SshApps())
        async with server.opened(save, overwrite, any_port):
            if as_json:
                _say_json(server)
            if room.people:
                return await _sit(HostSession(room), asyncio.sleep(0), server)
            if not as_json:
                _say_invitations(server)
            try:
                await _attend(room, warn if as_json else say)
            finally:
                status = _part(room.host.file, room.host.replay, warn if as_json else say)
        return status

    if room.people:
        need_terminal()
    return _run(host)


def run_guest(
    invitation: Invitation, save: Path | None, force: bool, bot: str | None, seed: int | None
) -> int:
    fetching = bot is None and not has_terminal()

    async def guest() -> int:
        async with joined(invitation, keeper(invitation, save, force, fetching), fetching) as stay:
            if not (bot or fetching):
                return await _sit(GuestSession(stay), stay.until(lambda: False))
            if fetching and not stay.copy.is_whole:
                need_terminal()
            try:
                if bot:
                    await play_by_bot(stay, bot, Random(seed))
            finally:
                status = _part(stay.copy.file, stay.copy.replay, say)
        return status

    try:
        return _run(guest)
    except AuditError as foul:
        warn(f"{invitation.place}: {foul}")
        return VERDICT


def _run(work: Callable[[], Awaitable[int]]) -> int:
    """A signal ends the work as Ctrl-C does, so that guests and files are seen to."""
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


async def _sit(
    gathering: "Gathering", line: Awaitable[None], server: SshServer | None = None
) -> int:
    from moviola.tui.app import Moviola
    from moviola.tui.screens.network.shared_table import SharedTable, run_table

    app = Moviola(load_settings(), lambda: SharedTable(gathering, server))
    try:
        await run_table(app, line)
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


async def _attend(room: HostedTable, tell: Callable[[str], None]) -> None:
    """Say who comes and goes, until the table is empty."""
    emptied = asyncio.create_task(room.emptied())
    emptied.add_done_callback(lambda _task: room.changes.announce())
    away, trouble = set(room.company.away), None
    while not emptied.done():
        await room.changes.next().wait()
        was, away, players = away, set(room.company.away), room.host.replay.players
        with suppress(OSError):  # nobody need be reading
            for seat in sorted(was ^ away):
                text = _("{name} is away.") if seat in away else _("{name} is at the table.")
                tell(text.format(name=players[seat]))
            if trouble != (trouble := room.host.file.trouble) and trouble:
                warn(trouble)


def _part(file: GameFile, replay: Replay, tell: Callable[[str], None]) -> int:
    whereabouts = put_away(file)
    if file.trouble:
        raise InputError(whereabouts)
    with suppress(OSError):
        tell(f"{file.path}: {replay.result()}")
    return FINE
