"""`moviola learn`: opens the lessons."""

import click

from moviola.core.registry import find_game
from moviola.core.translation import _
from moviola.tui.cli.launch import launch
from moviola.tui.cli.terminal import require_terminal


@click.command(help=_("Learn piquet or gosu, in a few short lessons at the table."))
@click.argument("game", required=False)
def learn(game: str | None) -> int:
    games = [] if game is None else [find_game(game)]
    require_terminal()
    from moviola.tui.screens.lessons import Lessons

    return launch(lambda: Lessons(games))
