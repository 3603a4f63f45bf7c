"""Shows the line to send to each guest, and copies it or saves it to a file."""

from contextlib import suppress
from pathlib import Path

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import OptionList, Static

from moviola.core.translation import N_, _
from moviola.core.user_text import one_line
from moviola.replays.play.session import Invite, Session
from moviola.replays.store.folders import unused_path
from moviola.replays.store.journal import save
from moviola.tui.base_app import COPIES_ON_CTRL_C
from moviola.tui.screens.base_screen import BaseScreen
from moviola.tui.screens.dialogs import ChoiceDialog, InputDialog
from moviola.tui.screens.file_dialogs import ask_and_write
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
        key("f", "save", N_("to a file"), N_("Save this guest's lines in a file")),
        key("a", "address", N_("address"), N_("Choose the address that the invitations name")),
        Binding("super+c", "copy_text", show=False),
        key("q,escape", "leave", N_("to the table"), N_("Leave this screen")),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(classes=COPIES_ON_CTRL_C)
        self._session, self._invites = session, session.invites()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        needs_ssh = action == "address" or parameters == ("ssh",)
        return not needs_ssh or bool(self._invites[0].ssh_line)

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
        self._draw_lines()

    def _draw_lines(self) -> None:
        chosen = self._chosen
        parts = [
            Content(self.about()),
            Content.assemble((_("With Moviola:"), "bold $text-accent"), "\n", chosen.join_line),
        ]
        if chosen.ssh_line:
            heading = _("With nothing installed:"), "bold $text-accent"
            parts.append(Content.assemble(heading, "\n", chosen.ssh_line))
            parts.append(Content.styled(chosen.key_line, "$text-muted"))
        self.query_one("#lines", Static).update(Content("\n\n").join(parts))

    def action_copy(self, form: str) -> None:
        chosen = self._chosen
        self._copy(chosen.ssh_line if form == "ssh" else chosen.join_line)

    def action_copy_text(self) -> None:
        selected = self.get_selected_text()
        self._copy(selected or self._chosen.join_line)
        if not selected:  # the terminal may have a selection of its own, or the host wants to quit
            self.remove_class(COPIES_ON_CTRL_C)
            self.set_timer(3, lambda: self.add_class(COPIES_ON_CTRL_C))
            self.show_message(_("To close the table, press Ctrl+C again."))

    def _copy(self, line: str) -> None:
        self.app.copy_to_clipboard(line)  # the terminal does not say whether it worked
        self.show_message(_("Your terminal was asked to copy it. If it cannot, press f."))

    def action_save(self) -> None:
        chosen = self._chosen
        lines = "\n".join(filter(None, (chosen.join_line, chosen.ssh_line, chosen.key_line)))

        def write(path: Path, overwrite: bool) -> None:
            save(path, f"{lines}\n".encode(), overwrite)
            with suppress(OSError):  # some file systems have no permissions
                path.chmod(0o600)

        async def ask() -> None:
            path = unused_path("moviola-invitation", Path.home(), ".txt")
            if written := await ask_and_write(self, _("Save as"), "", path, write):
                self.show_message(_("Written to {path}").format(path=written.resolve()))

        self.run_dialogs(ask())

    def action_address(self) -> None:
        async def ask() -> None:
            title, known = _("Address"), self._session.addresses()
            options = [(f"{each}  {one_line(adapter)}", each) for each, adapter in known.items()]
            text = _("At which address can your guests reach this computer?")
            address = await self.ask(ChoiceDialog(title, [*options, (_("Another…"), "")], text))
            if address == "" and (typed := await self.ask(InputDialog(title, text, (title, "")))):
                address = typed[0]
            if address:
                self._session.use_address(address)
                self._invites = self._session.invites()
                self._draw_lines()

        self.run_dialogs(ask())
