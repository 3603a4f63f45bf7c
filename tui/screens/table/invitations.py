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

    def about(self) -> str:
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
        parts = (
            Content(self.about()),
            Content.assemble((_("With Moviola:"), "bold $text-accent"), "\n", chosen.join_line),
            Content.assemble(
                (_("With nothing installed:"), "bold $text-accent"), "\n", chosen.ssh_line
            ),
            Content.styled(
                _("ssh will show this key: {key}").format(key=chosen.host_key), "$text-muted"
            ),
            Content.styled(
                _("If your terminal does not copy, select a line with Shift held down."),
                "$text-muted",
            ),
        )
        self.query_one("#lines", Static).update(Content("\n\n").join(parts))

    def action_copy(self, form: str) -> None:
        chosen = self._chosen
        self.app.copy_to_clipboard(chosen.ssh_line if form == "ssh" else chosen.join_line)
        self.show_message(_("Copied."))
