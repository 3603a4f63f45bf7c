"""Shows the line to send to each guest, and copies it to the clipboard."""

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import OptionList, Static

from moviola.core.translation import N_, _
from moviola.replays.play.session import Invite, Session
from moviola.tui.screens.base_screen import BaseScreen
from moviola.tui.widgets.key_bar import key
from moviola.tui.widgets.title_bar import TitleBar


class Invitations(BaseScreen):
    AUTO_FOCUS = "OptionList"
    DEFAULT_CSS = """
    Invitations OptionList { height: auto; margin: 1; }
    Invitations #lines { height: 1fr; }
    """
    BINDINGS = [
        key("enter", "copy('join')", N_("copy"), N_("Copy the line for Moviola"), priority=True),
        key("s", "copy('ssh')", N_("copy ssh"), N_("Copy the line for plain ssh")),
        key("q,escape", "leave", N_("to the table"), N_("Leave this screen")),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._invites = session, session.invites()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return parameters != ("ssh",) or bool(self._invites[0].ssh_line)

    def about(self) -> str:
        if not self._invites[0].ssh_line:
            return _(
                "Send each guest their own line, and nobody else: it opens their seat. Do not put "
                "it in the shared folder. You can play, or leave, before they come."
            )
        return _(
            "Send each guest their own line, and nobody else: it opens their seat. They must be "
            "able to reach this computer: on one network, over a VPN, or by a forwarded port."
        )

    def body(self) -> ComposeResult:
        yield TitleBar(_("Invitations"))
        yield OptionList(*(Content(each.guest) for each in self._invites), compact=True)
        yield Static(id="lines")

    def on_mount(self) -> None:
        if self._session.absent():
            self.run_exclusive(self._until_all_have_come, "guests")

    async def _until_all_have_come(self) -> None:
        while self._session.absent():
            await self._session.changes.next().wait()
        if self.is_current:
            self.action_leave()

    @property
    def _chosen(self) -> Invite:
        return self._invites[self.query_one(OptionList).highlighted or 0]

    def on_option_list_option_highlighted(self) -> None:
        chosen = self._chosen
        parts = [
            Content(self.about()),
            Content.assemble((_("With Moviola:"), "bold $text-accent"), "\n", chosen.join_line),
        ]
        if chosen.ssh_line:
            heading = _("With nothing installed:"), "bold $text-accent"
            host_key = _("ssh will show this key: {key}").format(key=chosen.host_key)
            parts.append(Content.assemble(heading, "\n", chosen.ssh_line))
            parts.append(Content.styled(host_key, "$text-muted"))
        advice = _("If your terminal does not copy, select a line with Shift held down.")
        parts.append(Content.styled(advice, "$text-muted"))
        self.query_one("#lines", Static).update(Content("\n\n").join(parts))

    def action_copy(self, form: str) -> None:
        chosen = self._chosen
        self.app.copy_to_clipboard(chosen.ssh_line if form == "ssh" else chosen.join_line)
        self.show_message(_("Copied."))
