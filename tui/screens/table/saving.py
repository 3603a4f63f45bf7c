"""Where a game in play is saved: in the library at first, or wherever the player says."""

from pathlib import Path

from moviola.core.errors import InputError
from moviola.core.translation import _
from moviola.replays.store.folders import add_to_library, new_game_path
from moviola.replays.store.game_file import GameFile
from moviola.tui.screens.base_screen import BaseScreen
from moviola.tui.screens.file_dialogs import ask_and_write


def save_in_library(file: GameFile) -> None:
    try:
        file.save_as(new_game_path(file.game))
    except InputError as error:
        file.save_error = str(error)


async def save_elsewhere(screen: BaseScreen, file: GameFile) -> None:
    text = _("The game is not being saved. {cause} You can save it elsewhere.")
    text = text.format(cause=file.save_error) if file.save_error else ""
    suggested = Path.home() / (file.path or new_game_path(file.game)).name
    if path := await ask_and_write(screen, _("Save as"), text, suggested, file.save_as):
        add_to_library(path)
        screen.show_message(_("The game is saved in {path}").format(path=path))
