"""The app: it keeps the settings, and opens screens when asked."""

import asyncio
import signal
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any

from rich.align import Align
from rich.text import Text
from textual.app import SystemCommand
from textual.binding import Binding
from textual.command import CommandList, CommandPalette
from textual.screen import Screen
from textual.theme import ThemeProvider
from textual.widgets.option_list import Option

from moviola.core.translation import _
from moviola.tui.base_app import BaseApp, OpenTable
from moviola.tui.screens.base_screen import BaseScreen
from moviola.tui.settings import Settings
from moviola.tui.themes import THEME_VARIABLES, THEMES


class Palette(CommandPalette):
    def _start_no_matches_countdown(self, search_value: str) -> None:
        """Overridden only to translate Textual's "No matches found"."""

        def show() -> None:
            nothing = Align.center(Text(_("Nothing matches."), style="not bold"))
            self.query_one(CommandList).add_option(Option(nothing, self._NO_MATCHES, disabled=True))
            self._list_visible = True

        if search_value:
            self._stop_no_matches_countdown()
            self._no_matches_timer = self.set_timer(self._NO_MATCHES_COUNTDOWN, show)
        else:
            super()._start_no_matches_countdown(search_value)


class Moviola(BaseApp):
    TITLE = "Moviola"
    CSS_PATH = "moviola.tcss"
    BINDINGS = [Binding("ctrl+c", "quit", show=False, priority=True)]

    def __init__(self, settings: Settings, opening: Callable[[], BaseScreen] | None = None) -> None:
        """`opening` makes the screen to start on, instead of the home screen."""
        super().__init__(settings)
        self._opening = opening
        for theme in THEMES:
            self.register_theme(theme)
        self.theme = settings.theme if settings.theme in self.available_themes else THEMES[0].name

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return THEME_VARIABLES

    def on_mount(self) -> None:
        if sys.platform != "win32":
            for number in (signal.SIGTERM, signal.SIGHUP):  # exit normally, to close the game
                with suppress(RuntimeError):  # only the main thread can handle signals
                    asyncio.get_running_loop().add_signal_handler(number, self.exit)
        self.theme_changed_signal.subscribe(self, self._save_theme)
        if self._opening:
            self.push_screen(self._opening())
        else:
            from moviola.tui.screens.home import Home

            self.push_screen(Home())

    def _save_theme(self, _theme: object) -> None:
        if self.theme != self.settings.theme:
            self.change_settings(theme=self.theme)

    def on_open_table(self, event: OpenTable) -> None:
        from moviola.tui.screens.table.table_screen import TableScreen

        self.push_screen(TableScreen(event.session, event.follow_ups))

    def action_command_palette(self) -> None:
        if not isinstance(self.screen, CommandPalette):
            self.push_screen(Palette(placeholder=_("Search"), id="--command-palette"))

    def search_themes(self) -> None:
        self.push_screen(Palette([ThemeProvider], placeholder=_("Search")))

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        if isinstance(screen, BaseScreen):
            for key in screen.active_keys():
                run = partial(self.run_action, key.action, key.node)
                yield SystemCommand(key.help, key.display, run)
        yield SystemCommand(_("Theme"), _("Choose the colours"), self.search_themes)
        yield SystemCommand(_("Quit"), "ctrl+c", self.exit)
