"""Going on with a game that is on file."""

from pathlib import Path

from moviola.replays.play.guest_list import guest_list_of
from moviola.replays.play.starting import take_up
from moviola.replays.store.loading import load
from moviola.tui.screens.page import Page
from moviola.tui.shell import SitDown


async def go_on_with(page: Page, path: Path) -> None:
    """A hosted game is opened to its guests again. Only from within `converse`."""
    replay = load(path)
    if guest_list_of(replay):
        from moviola.tui.screens.network.entrances import reopen_a_table  # it imports asyncssh

        await reopen_a_table(page, path)
    else:
        page.post_message(SitDown(take_up(replay)))
