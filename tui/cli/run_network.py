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
from moviola.tui.cli.output import EXIT_OK, EXIT_VERDICT, print_line, warn
from moviola.tui.cli.terminal import has_terminal, report_app_exit, require_terminal
from moviola.tui.settings import load_settings


def run_host(
    hosted_table: HostedTable, save: Path | None, overwrite: bool, any_port: bool, as_json: bool
) -> int:
    async def host() -> int:
        server = SshServer(hosted_table, SshApps())
        async with server.opened(save, overwrite, any_port):
            if as_json:
                _print_json(server)
            if hosted_table.people:
                return await _play_on_screen(HostSession(server), asyncio.sleep(0))
            if not as_json:
                _print_invitations(server)
            try:
                await _report_presence(hosted_table, warn if as_json else print_line)
            finally:
                status = _close_file(
                    hosted_table.host.file,
                    hosted_table.host.replay,
                    warn if as_json else print_line,
                )
        return status

    if hosted_table.people:
        require_terminal()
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
            if fetching and not connection.copy.has_full_record:
                require_terminal()
            try:
                if bot:
                    await play_by_bot(connection, bot, Random(seed))
            finally:
                status = _close_file(connection.copy.file, connection.copy.replay, print_line)
        return status

    try:
        return _run(guest)
    except AuditError as error:
        warn(f"{invitation.place}: {error}")
        return EXIT_VERDICT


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
    from moviola.tui.screens.network.while_connected import run_table
    from moviola.tui.screens.table.table_screen import TableScreen

    app = Moviola(load_settings(), lambda: TableScreen(session))
    try:
        await run_table(app, connection)
    finally:
        status = report_app_exit(app)
    return status


def _print_json(server: SshServer) -> None:
    guests, watch = server.invitations(), server.invitation(ONLOOKER)
    report = {
        "port": watch.port,
        "file": str(server.hosted_table.host.file.path),
        "invitations": {name: str(each) for name, each in guests.items()},
        "ssh": {name: each.ssh for name, each in guests.items()},
        "onlookers": {"invitation": str(watch), "ssh": watch.ssh},
        "key": server.fingerprint,
    }
    print_line(json.dumps(report))


def _print_invitations(server: SshServer) -> None:
    watch = server.invitation(ONLOOKER)
    print_line(
        _("Send each guest one of their lines: the first for Moviola, the second for plain ssh.")
    )
    for name, invitation in [*server.invitations().items(), (_("Onlookers"), watch)]:
        print_line(f"\n{name}", bold=True)
        print_line(f"  {invitation.join_line}\n  {invitation.ssh_line}")
    print_line("\n" + _("ssh will show this key: {key}").format(key=server.fingerprint))
    others = [each for each in own_addresses() if each not in (watch.address, "127.0.0.1")]
    if others and not server.hosted_table.guest_list.bind:
        print_line(
            _("This computer's other addresses, for --address: {addresses}").format(
                addresses=", ".join(others)
            )
        )
    print_line(_("The game is saved in {path}").format(path=server.hosted_table.host.file.path))


async def _report_presence(hosted_table: HostedTable, tell: Callable[[str], None]) -> None:
    """Until the game is over and every guest has left."""
    wait_until_empty = asyncio.create_task(hosted_table.wait_until_empty())
    wait_until_empty.add_done_callback(lambda _task: hosted_table.changes.announce())
    away, save_error = set(hosted_table.presence.away), None
    while not wait_until_empty.done():
        await hosted_table.changes.next().wait()
        was, away, players = away, set(hosted_table.presence.away), hosted_table.host.replay.players
        with suppress(OSError):  # the output may have been closed
            for seat in sorted(was ^ away):
                text = _("{name} is away.") if seat in away else _("{name} is at the table.")
                tell(text.format(name=players[seat]))
            if save_error != (save_error := hosted_table.host.file.save_error) and save_error:
                warn(save_error)


def _close_file(file: GameFile, replay: Replay, tell: Callable[[str], None]) -> int:
    message = file.close_and_report()
    if file.save_error:
        raise InputError(message)
    with suppress(OSError):
        tell(f"{file.path}: {replay.result()}")
    return EXIT_OK
