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
from moviola.replays.play.network.folder.client import NothingArrivedError
from moviola.replays.play.network.guest_session import GuestSession
from moviola.replays.play.network.host_session import HostSession
from moviola.replays.play.network.hosted_table import HostedTable
from moviola.replays.play.network.hosting import server_for
from moviola.replays.play.network.invitation import Invitation
from moviola.replays.play.network.joining import (
    RETRY_SECONDS,
    HostConnection,
    copy_saver,
    joined,
    play_by_bot,
    remembered_folder,
)
from moviola.replays.play.network.table_server import TableServer
from moviola.replays.play.session import Session
from moviola.replays.store.game_file import GameFile
from moviola.tui.cli.output import EXIT_OK, EXIT_VERDICT, print_line, warn
from moviola.tui.cli.terminal import has_terminal, report_app_exit, require_terminal
from moviola.tui.settings import load_settings


def run_host(
    hosted_table: HostedTable,
    save: Path | None,
    overwrite: bool,
    any_port: bool,
    as_json: bool,
    once: bool,
) -> int:
    tell, is_new = warn if as_json else print_line, hosted_table.host.file.path is None
    has_screen = bool(hosted_table.people) and not once

    async def host() -> int:
        server = server_for(hosted_table)
        async with server.opened(save, overwrite, any_port):
            if as_json:
                _print_json(server)
            if has_screen:
                return await _play_on_screen(HostSession(server), asyncio.sleep(0))
            if not as_json and (is_new or not once or hosted_table.presence.away):
                _print_invitations(server)
            try:
                if once:
                    hosted_table.host.play_on()
                else:
                    await _report_presence(server, tell)
            finally:
                _print_notices(server.notices)
                status = _close_file(hosted_table.host.file, hosted_table.host.replay, tell)
        return status

    _check_once(once, bool(hosted_table.guest_list.folder))
    if has_screen:
        require_terminal()
    return _run(host)


def run_guest(
    invitation: Invitation,
    save: Path | None = None,
    force: bool = False,
    bot: str | None = None,
    seed: int | None = None,
    once: bool = False,
) -> int:
    fetching = not (bot or once or has_terminal())
    patience = 0 if invitation.port is None and (once or fetching) else RETRY_SECONDS

    async def guest() -> int:
        keep = copy_saver(invitation, save, force, fetching)
        async with joined(invitation, keep, fetching, patience, warn) as connection:
            if not (bot or fetching or once):
                return await _play_on_screen(
                    GuestSession(connection), connection.until(lambda: False)
                )
            if fetching and not connection.copy.has_full_record:
                require_terminal()
            reporting = asyncio.create_task(_report_notices(connection))
            try:
                if bot:
                    await play_by_bot(connection, bot, Random(seed), once)
            finally:
                reporting.cancel()
                _print_notices(connection.guest.notices)
                status = _close_file(connection.copy.file, connection.copy.replay, print_line)
        return status

    _check_once(once, invitation.port is None)
    try:
        return _run(guest)
    except NothingArrivedError as error:
        if not once:
            raise
        print_line(str(error))
        return EXIT_OK
    except AuditError as error:
        warn(f"{remembered_folder(invitation) or invitation.place}: {error}")
        return EXIT_VERDICT


def _check_once(once: bool, has_folder: bool) -> None:
    if once and not has_folder:
        raise InputError(_("--once is only for a game in a shared folder."))


def _run(work: Callable[[], Awaitable[int]]) -> int:
    """A signal ends the work as Ctrl-C does, so that guests are told and files are closed."""
    ended_by: list[int] = []

    async def main() -> int:
        task = asyncio.ensure_future(work())

        def end(number: int) -> None:
            ended_by.append(number)
            task.cancel()

        # Windows has no such handlers, and only the main thread may add one.
        with suppress(NotImplementedError, AttributeError, RuntimeError, ValueError):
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


def _print_json(server: TableServer) -> None:
    guests, watch = server.invitations(), server.invitation(ONLOOKER)
    report = {
        "port": watch.port,
        "file": str(server.hosted_table.host.file.path),
        "invitations": {name: str(each) for name, each in guests.items()},
        "ssh": {name: each.ssh for name, each in guests.items() if each.ssh},
        "onlookers": {"invitation": str(watch), "ssh": watch.ssh},
        "key": server.fingerprint,
    }
    print_line(json.dumps(report))


def _print_invitations(server: TableServer) -> None:
    watch = server.invitation(ONLOOKER)
    print_line(
        _("Send each guest one of their lines: the first for Moviola, the second for plain ssh.")
        if watch.port
        else _("Send each guest their own line. Do not put it in the shared folder.")
    )
    for name, invitation in [*server.invitations().items(), (_("Onlookers"), watch)]:
        print_line(f"\n{name}", bold=True)
        for line in filter(None, (invitation.join_line, invitation.ssh_line)):
            print_line(f"  {line}")
    print_line("")
    if watch.port:
        _print_ssh_details(server)
    print_line(_("The game is saved in {path}").format(path=server.hosted_table.host.file.path))


def _print_ssh_details(server: TableServer) -> None:
    watch = server.invitation(ONLOOKER)
    print_line(_("ssh will show this key: {key}").format(key=server.fingerprint))
    others = [
        each for each in server.addresses() if each not in (watch.address, "127.0.0.1", "::1")
    ]
    if others and not server.hosted_table.guest_list.bind:
        print_line(
            _("This computer's other addresses, for --address: {addresses}").format(
                addresses=", ".join(others)
            )
        )


def _print_notices(notices: list[str]) -> None:
    with suppress(OSError):  # the output may have been closed
        while notices:
            warn(notices.pop(0))


async def _report_notices(connection: HostConnection) -> None:
    while True:
        _print_notices(connection.guest.notices)
        await connection.changes.next().wait()


async def _report_presence(server: TableServer, tell: Callable[[str], None]) -> None:
    """Until the game is over and every guest has left."""
    hosted_table = server.hosted_table
    wait_until_empty = asyncio.create_task(server.wait_until_empty())
    wait_until_empty.add_done_callback(lambda _task: hosted_table.changes.announce())
    away, save_error = set(hosted_table.presence.away), None
    while not wait_until_empty.done():
        _print_notices(server.notices)
        await hosted_table.changes.next().wait()
        was, away, players = away, set(hosted_table.presence.away), hosted_table.host.replay.players
        with suppress(OSError):  # the output may have been closed
            for seat in sorted(was ^ away):
                text = _("{name} is away.") if seat in away else _("{name} is at the table.")
                tell(text.format(name=players[seat]))
            if save_error != (save_error := hosted_table.host.file.save_error) and save_error:
                warn(f"{save_error} {_('The game is paused until it can be saved.')}")


def _close_file(file: GameFile, replay: Replay, tell: Callable[[str], None]) -> int:
    message = file.close_and_report()
    if file.save_error:
        raise InputError(message)
    with suppress(OSError):
        tell(f"{file.path}: {replay.result()}")
    return EXIT_OK
