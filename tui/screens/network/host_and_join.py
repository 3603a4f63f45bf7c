"""Hosting and joining a table, from the home screen."""

import asyncio
from collections.abc import Awaitable
from pathlib import Path

from msgspec import Struct
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Checkbox, Static

from moviola.core.errors import InputError
from moviola.core.registry import GAMES, find_game
from moviola.core.translation import N_, _
from moviola.replays.play.network import hosting
from moviola.replays.play.network.audited_copy import AuditError
from moviola.replays.play.network.guest_session import GuestSession
from moviola.replays.play.network.host_session import HostSession
from moviola.replays.play.network.hosted_table import HostedTable
from moviola.replays.play.network.invitation import Invitation
from moviola.replays.play.network.joining import joined, keeper
from moviola.replays.play.network.ssh_apps import SshApps
from moviola.replays.play.network.ssh_server import SshServer
from moviola.replays.play.session import Session
from moviola.tui.base_app import BaseApp
from moviola.tui.forms.seat_kinds import SEAT_KINDS
from moviola.tui.screens.base_screen import BaseScreen
from moviola.tui.screens.dialogs import ChoiceDialog, InputDialog, TextDialog
from moviola.tui.screens.network.while_connected import while_connected
from moviola.tui.screens.new_game import NewGame
from moviola.tui.screens.table.table_screen import TableScreen


class HostGame(NewGame):
    DEFAULT_CSS = "HostGame #hints, HostGame #reach { margin-top: 1; background: transparent; }"

    seat_kinds = {**SEAT_KINDS, "guest": N_("a guest")}
    opponent = "guest"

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
        yield Static(Content(reach), id="reach", classes="note")

    async def begin(self, rules: str, options: Struct, seats: list[str]) -> None:
        hosted_table = hosting.new_hosted_table(self.game, rules, options, seats)
        hosted_table.guest_list = hosting.amended(
            hosted_table.guest_list, hints=self.query_one(Checkbox).value
        )
        app = self.app
        app.pop_screen()
        app.run_worker(_host(app, hosted_table, any_port=True))


async def host_a_table(screen: BaseScreen) -> None:
    games = [(_(find_game(name).title), name) for name in GAMES]
    if name := await screen.ask(ChoiceDialog(_("Host a table"), games)):
        screen.app.push_screen(HostGame(find_game(name)))


async def reopen_a_table(screen: BaseScreen, path: Path) -> None:
    await _host(screen.app, hosting.reopen(path), any_port=False)


async def join_a_table(screen: BaseScreen) -> None:
    text, typed = _("Paste the line that the host sent you."), ""
    while answer := await screen.ask(
        InputDialog(_("Join a table"), text, (_("Invitation"), typed))
    ):
        try:
            invitation = Invitation.parse(typed := answer[0])
            screen.show_message(_("Calling the host…"))
            async with joined(invitation, keeper(invitation, None)) as connection:
                screen.app.clear_notifications()
                await _play(screen.app, GuestSession(connection), connection.until(lambda: False))
            return
        except InputError as error:
            text = str(error)
        except AuditError as error:
            await screen.ask(TextDialog(_("Verdict"), str(error)))
            return


async def _host(app: BaseApp, hosted_table: HostedTable, any_port: bool) -> None:
    try:
        server = SshServer(hosted_table, SshApps())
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
