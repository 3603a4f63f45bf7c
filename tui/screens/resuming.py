"""Resumes a saved game, at a local table, a hosted one, or as a guest."""

from pathlib import Path

from moviola.replays.play.guest_list import guest_list_of
from moviola.replays.play.joined_games import joined_game_at
from moviola.replays.play.local_session import LocalSession
from moviola.replays.play.open_game import open_game
from moviola.replays.play.start_game import rematch, resume_or_fork
from moviola.tui.base_app import OpenTable
from moviola.tui.screens.base_screen import BaseScreen


async def go_on_with(screen: BaseScreen, path: Path) -> None:
    """A hosted game is opened to its guests again. Only from within `run_dialogs`."""
    game = open_game(path)
    if joined := joined_game_at(path):
        from moviola.tui.screens.network.host_and_join import rejoin_a_table  # slow to import

        await rejoin_a_table(screen, joined.invitation)
    elif game.has_guests or guest_list_of(game.replay):
        from moviola.tui.screens.network.host_and_join import reopen_a_table

        await reopen_a_table(screen, path)
    else:
        screen.post_message(OpenTable(LocalSession(resume_or_fork(game.replay))))


def play_again(screen: BaseScreen, path: Path) -> None:
    """A new game, with the players and the rules of that one. Only from within `run_dialogs`."""
    screen.post_message(OpenTable(LocalSession(rematch(open_game(path).replay))))
