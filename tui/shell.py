"""What every screen may ask of the app, which in turn knows the screens."""

from typing import TYPE_CHECKING, Any

from msgspec.structs import replace
from textual.app import App
from textual.message import Message

from moviola.core.errors import InputError
from moviola.tui.settings import Settings, save_settings

if TYPE_CHECKING:
    from moviola.replays.play.host import Host


class SitDown(Message):
    """Asks for the table of that game, over the current screen."""

    def __init__(self, host: "Host") -> None:
        super().__init__()
        self.host = host


class Shell(App[None]):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        self.farewell = ""  # to print once the terminal is the user's again

    def change_settings(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)
        try:
            save_settings(self.settings)
        except InputError as error:
            self.notify(str(error), severity="warning", markup=False)
