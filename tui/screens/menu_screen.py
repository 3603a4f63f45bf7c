"""A screen that is one menu, under a title."""

from textual.app import ComposeResult
from textual.containers import Vertical

from moviola.core.translation import N_
from moviola.tui.screens.base_screen import BaseScreen
from moviola.tui.widgets.key_bar import key
from moviola.tui.widgets.menu import Menu


class MenuScreen(BaseScreen):
    AUTO_FOCUS = ""
    BINDINGS = [key("enter", "choose", N_("choose"), N_("Open what is highlighted"), priority=True)]

    def __init__(self, columns: int) -> None:
        super().__init__()
        self.menu = Menu(columns)

    def above_menu(self) -> ComposeResult:
        yield from ()

    def body(self) -> ComposeResult:
        with Vertical(id="welcome"):
            yield from self.above_menu()
            yield self.menu

    async def open(self, choice: str) -> None:
        """Act on the entry with that id. Raises `InputError`."""
        raise NotImplementedError

    def action_choose(self) -> None:
        self.menu.choose()

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        self.run_dialogs(self.open(event.id))
