"""The table in play, with people elsewhere: who is there, their talk, and a rematch."""

import asyncio
from collections.abc import Awaitable

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from moviola.core.events import Move
from moviola.core.translation import N_, _, listing, ngettext
from moviola.replays.play.network import protocol
from moviola.replays.play.network.gathering import Gathering
from moviola.replays.play.network.ssh_server import SshServer
from moviola.tui.base_app import BaseApp
from moviola.tui.screens.dialogs import Ask, Consent
from moviola.tui.screens.network.invitations import Invitations
from moviola.tui.screens.play import Play
from moviola.tui.widgets.key_bar import key, spare_key


class SharedTable(Play):
    DEFAULT_CSS = """
    SharedTable #talk { height: 2; padding: 0 1; background: $surface; }
    SharedTable.low #talk { display: none; }
    """
    BINDINGS = [
        key("c", "chat", N_("chat"), N_("Say something to the table")),
        key("i", "invite", N_("invitations"), N_("Show the lines to send to the guests")),
        spare_key("w", "why", N_("Explain the last ruling")),  # the footer needs room for the chat
    ]

    def __init__(self, gathering: Gathering, server: SshServer | None = None) -> None:
        """The host's screen has the `door`, for its invitations."""
        super().__init__(gathering)
        self.gathering, self._door = gathering, server
        self.left = asyncio.Event()  # for good, and not for a rematch
        self._company = gathering.company
        self._last_said = gathering.chat[-1] if gathering.chat else None
        self._lines = len(gathering.chat)
        self._submitted = False
        self._refused = gathering.refused
        self._succeeded = False
        self._allow_coach()

    def _allow_coach(self) -> None:
        self.may_coach = self.gathering.hints or self.gathering.watcher.replay.finished

    def panels(self) -> ComposeResult:
        yield Static(self._talk(2), id="talk")

    def on_mount(self) -> None:
        self.pursue(self._listen, "company")
        if self._door and self._company.away:
            self.call_after_refresh(self.action_invite)

    def on_unmount(self) -> None:
        if not self._succeeded:
            self.left.set()

    async def _listen(self) -> None:
        gathering = self.gathering
        while True:
            changed = gathering.changes.next()
            if (successor := gathering.successor) and self.is_current:
                self._go_over_to(successor)
                return
            self._allow_coach()
            self._tell_news()
            if (refused := gathering.refused) is not self._refused and not self._submitted:
                too_fast = refused == protocol.Refused("chat")
                self.tell(
                    _("One line a second, please.")
                    if too_fast
                    else _("The host did not allow that."),
                    trouble=True,
                )
            self._refused = refused
            if self._submitted and not gathering.is_pending:
                self._submitted = False
                if gathering.watcher.step == self.board.scene.step:
                    self.refuse(_("That move did not reach the table, or was not agreed to."))
            if isinstance(asking := self.app.screen, Consent) and self.has_lapsed():
                asking.action_answer(None)
            self.carry_on()
            self.draw_title()
            self.refresh_bindings()
            await (asyncio.sleep(0.2) if successor else changed.wait())

    def _go_over_to(self, rematch: Gathering) -> None:
        table, self._succeeded = type(self)(rematch, self._door), True
        table.left = self.left
        self.app.switch_screen(table)

    def make(self, move: Move) -> None:
        super().make(move)
        self._submitted = self.gathering.is_pending

    # The company.

    def _tell_news(self) -> None:
        was, now = self._company, self.gathering.company
        self._company = now
        for text, seats in (
            (_("{name} is at the table."), set(was.away) - set(now.away)),
            (_("{name} is away."), set(now.away) - set(was.away)),
            (_("{name} asks for a rematch."), set(now.again) - set(was.again)),
        ):
            for seat in sorted(seats.difference(self.gathering.people)):
                self.tell(text.format(name=self.names[seat]))
        chat = [*self.gathering.chat]
        if chat and chat[-1] is not self._last_said:
            self.query_one("#talk", Static).update(self._talk(2))
            fresh, self._last_said = (
                chat[-1] != self._last_said or len(chat) > self._lines,
                chat[-1],
            )
            if fresh and self.has_class("low"):
                self.notify(self._line(chat[-1]).plain, markup=False, timeout=8)
        self._lines = len(chat)

    def _line(self, said: protocol.Said) -> Content:
        who = _("onlooker") if said.seat is None else self.names[said.seat]
        return Content.assemble((f"{who}: ", "bold $text-secondary"), said.text)

    def _talk(self, lines: int) -> Content:
        latest = [*self.gathering.chat][-lines:]
        silence = Content.styled(_("Nothing has been said. Press c to chat."), "$text-muted")
        return Content("\n").join(map(self._line, latest)) if latest else silence

    def heading(self) -> str:
        gathering, company, remarks = self.gathering, self.gathering.company, []
        if not gathering.is_connected and not gathering.watcher.replay.finished:
            remarks.append(_("calling the host…"))
        elif company.away:
            away = listing(self.names[seat] for seat in company.away)
            remarks.append(_("away: {names}").format(names=away))
        if gathering.hints and len(gathering.watcher.replay.people) > 1:
            remarks.append(_("hints on"))
        if count := company.onlookers:
            remarks.append(
                ngettext("{count} onlooker", "{count} onlookers", count).format(count=count)
            )
        return " · ".join([*remarks, super().heading()])

    # What the player asks for.

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        gathering = self.gathering
        if action == "invite":
            return self._door is not None
        if action == "chat" and not gathering.is_connected:
            return False
        if action == "rematch" and not (gathering.is_connected and gathering.people):
            return False
        return super().check_action(action, parameters)

    def reason_to_stay(self) -> str:
        gathering = self.gathering
        guests = {*gathering.watcher.replay.people} - {*gathering.people, *gathering.company.away}
        if reason := super().reason_to_stay():
            return reason
        if self._door and guests and not self.is_over():
            return _("Your guests cannot play until you open the table again. Leave anyway?")
        return ""

    def action_chat(self) -> None:
        async def chat() -> None:
            earlier = self._talk(8) if self.gathering.chat else ""
            if answer := await self.ask(Ask(_("Chat"), earlier, (_("Say"), ""))):
                self.gathering.say(self.near if self.gathering.people else None, answer[0])

        self.converse(chat())

    def action_invite(self) -> None:
        if self._door:
            self.app.push_screen(Invitations(self._door))

    def action_rematch(self) -> None:
        self.gathering.rematch()
        self.say(_("You have asked for a rematch. It begins when everyone has."))


async def outlast(stay: Awaitable[object], line: Awaitable[None]) -> None:
    """Wait for the stay at a table to end, unless the line to it raises first."""
    staying, held = asyncio.ensure_future(stay), asyncio.ensure_future(line)
    try:
        await asyncio.wait([staying, held], return_when=asyncio.FIRST_COMPLETED)
        if held.done():
            held.result()
        await staying
    finally:
        staying.cancel()
        held.cancel()


async def run_table(
    app: BaseApp, line: Awaitable[None], size: tuple[int, int] | None = None
) -> None:
    """Run an app that opens on a shared table."""
    running = asyncio.create_task(app.run_async(size=size))
    try:
        await outlast(asyncio.shield(running), line)
    finally:
        if not running.done():
            app.exit()
        await running
