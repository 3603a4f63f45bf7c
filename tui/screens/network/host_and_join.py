"""Hosting and joining a table, from the home screen."""

import asyncio
from collections.abc import Awaitable
from pathlib import Path

from msgspec import Struct
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Checkbox, Static

from moviola.core.errors import InputError
from moviola.core.game import AnyGame
from moviola.core.registry import GAMES, find_game
from moviola.core.translation import N_, _
from moviola.core.user_text import printable
from moviola.replays.play.network import hosting
from moviola.replays.play.network.audited_copy import AuditError
from moviola.replays.play.network.folder.shared_folder import check_folder
from moviola.replays.play.network.guest_session import GuestSession
from moviola.replays.play.network.host_session import HostSession
from moviola.replays.play.network.hosted_table import HostedTable
from moviola.replays.play.network.invitation import Invitation
from moviola.replays.play.network.joining import (
    RETRY_SECONDS,
    copy_saver,
    joined,
    remembered_folder,
    use_folder,
)
from moviola.replays.play.session import Session
from moviola.tui.base_app import BaseApp
from moviola.tui.forms.seat_kinds import SEAT_KINDS
from moviola.tui.screens.base_screen import BaseScreen
from moviola.tui.screens.dialogs import ChoiceDialog, InputDialog, TextDialog
from moviola.tui.screens.file_dialogs import ask_until_valid, typed_path
from moviola.tui.screens.network.while_connected import while_connected
from moviola.tui.screens.new_game import NewGame
from moviola.tui.screens.table.table_screen import TableScreen


class HostGame(NewGame):
    DEFAULT_CSS = "HostGame #hints, HostGame #reach { margin-top: 1; background: transparent; }"

    seat_kinds = {**SEAT_KINDS, "guest": N_("a guest")}
    opponent = "guest"

    def __init__(self, game: AnyGame, folder: Path | None) -> None:
        super().__init__(game)
        self._folder = folder

    def heading(self) -> str:
        return _("Host a game of {game}").format(game=_(self.game.title))

    def panels(self) -> ComposeResult:
        yield Checkbox(
            Content(_("Let everyone ask the coach during the game.")), id="hints", compact=True
        )
        reach = _(
            "Next you get a line to send to each guest. They must be able to reach this computer: "
            "on one network, over a VPN, or by a forwarded port."
        )
        if self._folder:
            reach = _("Next you get a line to send to each guest. Moves travel through {folder}.")
            reach = printable(reach.format(folder=self._folder))
        yield Static(Content(reach), id="reach", classes="note")

    async def begin(self, rules: str, options: Struct, seats: list[str]) -> None:
        hosted_table = hosting.new_hosted_table(self.game, rules, options, seats)
        hosted_table.guest_list = hosting.amended(
            hosted_table.guest_list, hints=self.query_one(Checkbox).value, folder=self._folder
        )
        app = self.app
        app.pop_screen()
        app.run_worker(_host(app, hosted_table, any_port=True))


async def host_or_join(screen: BaseScreen) -> None:
    ways = [
        (f"{_('Host a table')}: {_('you invite a friend on another machine')}", _host_a_table),
        (f"{_('Join a table')}: {_('you have the line that a friend sent you')}", _join_a_table),
    ]
    if way := await screen.ask(ChoiceDialog(_("With a friend"), ways)):
        await way(screen)


async def _host_a_table(screen: BaseScreen) -> None:
    games = [(_(find_game(name).title), name) for name in GAMES]
    if not (name := await screen.ask(ChoiceDialog(_("Host a table"), games))):
        return
    ways = [
        (_("Directly: we are on one network or VPN, and play at the same time"), "ssh"),
        (_("Through a folder that we share (Dropbox, Syncthing…), at any time"), "folder"),
    ]
    way = await screen.ask(ChoiceDialog(_("How will your friend reach you?"), ways))
    question = _("Which folder do you share with your friend? An empty one is best.")
    folder = await _ask_for_folder(screen, question) if way == "folder" else None
    if folder or way == "ssh":
        screen.app.push_screen(HostGame(find_game(name), folder))


async def _ask_for_folder(screen: BaseScreen, text: str, typed: str = "") -> Path | None:
    def read(name: str) -> Path | None:
        if folder := typed_path(name) if name else None:
            check_folder(folder, None)
        return folder

    return await ask_until_valid(screen, _("Shared folder"), text, {_("Folder"): typed}, read)


async def reopen_a_table(screen: BaseScreen, path: Path) -> None:
    await _host(screen.app, hosting.reopen(path), any_port=False)


async def _join_a_table(screen: BaseScreen) -> None:
    text, typed = _("Paste the line that the host sent you."), ""
    while answer := await screen.ask(
        InputDialog(_("Join a table"), text, (_("Invitation"), typed))
    ):
        try:
            await _take_seat(screen, Invitation.parse(typed := answer[0]), asks_for_folder=True)
            return
        except InputError as error:
            text = str(error)


async def rejoin_a_table(screen: BaseScreen, invitation: str) -> None:
    await _take_seat(screen, Invitation.parse(invitation), asks_for_folder=False)


async def _take_seat(screen: BaseScreen, invitation: Invitation, asks_for_folder: bool) -> None:
    """Play as a guest until the table is closed. Raises `InputError`."""
    known = remembered_folder(invitation)
    if invitation.port:
        screen.show_message(_("Calling the host…"))
    elif asks_for_folder or not (known and known.is_dir()):
        question = _("Where is the folder that you share with the host, on this computer?")
        if (folder := await _ask_for_folder(screen, question, str(known or ""))) is None:
            return
        use_folder(invitation, folder)
    try:
        patience = RETRY_SECONDS if invitation.port else 0
        async with joined(
            invitation, copy_saver(invitation, None), patience=patience
        ) as connection:
            screen.app.clear_notifications()
            await _play(screen.app, GuestSession(connection), connection.until(lambda: False))
    except AuditError as error:
        await screen.ask(TextDialog(_("Verdict"), str(error)))


async def _host(app: BaseApp, hosted_table: HostedTable, any_port: bool) -> None:
    try:
        server = hosting.server_for(hosted_table)
        async with server.opened(any_port=any_port):
            await _play(app, HostSession(server), asyncio.sleep(0))
    except (InputError, OSError) as error:
        app.notify(str(error), severity="error", markup=False)
    finally:
        hosted_table.host.file.close()


async def _play(app: BaseApp, session: Session, connection: Awaitable[None]) -> None:
    depth, closed = len(app.screen_stack), asyncio.Event()
    await app.push_screen(TableScreen(session, on_close=lambda _last: closed.set()))
    try:
        await while_connected(closed.wait(), connection)
    except (InputError, AuditError):
        while len(app.screen_stack) > depth:
            await app.pop_screen()
        raise
