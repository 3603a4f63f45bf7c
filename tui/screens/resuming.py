"""Going on with a game that is on file."""

from pathlib import Path

from moviola.replays.play.guest_list import guest_list_of
from moviola.replays.play.start_game import take_up
from moviola.replays.store.loading import load
from moviola.tui.base_app import OpenTable
from moviola.tui.screens.base_screen import BaseScreen


async def go_on_with(page: BaseScreen, path: Path) -> None:
    """A hosted game is opened to its guests again. Only from within `converse`."""
    replay = load(path)
    if guest_list_of(replay):
        from moviola.tui.screens.network.host_and_join import reopen_a_table  # it imports asyncssh

        await reopen_a_table(page, path)
    else:
        page.post_message(OpenTable(take_up(replay)))
