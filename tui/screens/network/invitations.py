"""The lines that the host sends, whole on the screen and a key away from the clipboard."""

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import OptionList, Static

from moviola.core.translation import N_, _
from moviola.core.viewpoint import ONLOOKER
from moviola.replays.play.network.invitation import Invitation
from moviola.replays.play.network.ssh_server import SshServer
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

    def __init__(self, server: SshServer) -> None:
        super().__init__()
        self._room, self._key = server.room, server.fingerprint
        self._invitations = [
            *server.invitations().items(),
            (_("Onlookers"), server.invitation(ONLOOKER)),
        ]

    def about(self) -> str:
        return _(
            "Send each guest their own line, and nobody else: it opens their seat. They must be "
            "able to reach this computer: on one network, over a VPN, or by a forwarded port."
        )

    def body(self) -> ComposeResult:
        yield TitleBar(_("Invitations"))
        yield OptionList(*(Content(name) for name, _each in self._invitations), compact=True)
        yield Static(id="lines")

    def on_mount(self) -> None:
        if self._room.company.away:
            self.pursue(self._until_all_have_come, "company")

    async def _until_all_have_come(self) -> None:
        while self._room.company.away:
            await self._room.changes.next().wait()
        if self.is_current:
            self.action_leave()

    @property
    def _chosen(self) -> Invitation:
        return self._invitations[self.query_one(OptionList).highlighted or 0][1]

    def on_option_list_option_highlighted(self) -> None:
        chosen = self._chosen
        parts = (
            Content(self.about()),
            Content.assemble((_("With Moviola:"), "bold $text-accent"), "\n", chosen.join_line),
            Content.assemble(
                (_("With nothing installed:"), "bold $text-accent"), "\n", chosen.ssh_line
            ),
            Content.styled(_("ssh will show this key: {key}").format(key=self._key), "$text-muted"),
            Content.styled(
                _("If your terminal does not copy, select a line with Shift held down."),
                "$text-muted",
            ),
        )
        self.query_one("#lines", Static).update(Content("\n\n").join(parts))

    def action_copy(self, form: str) -> None:
        chosen = self._chosen
        self.app.copy_to_clipboard(chosen.ssh_line if form == "ssh" else chosen.join_line)
        self.tell(_("Copied."))
