"""`moviola replay`: opens a game in the viewer."""

from pathlib import Path

import click

from moviola.core.errors import located
from moviola.core.translation import _
from moviola.replays.model.options import Overrides
from moviola.replays.play.open_game import open_game
from moviola.replays.story.story import Story
from moviola.tui.cli import arguments
from moviola.tui.cli.launch import launch
from moviola.tui.cli.terminal import require_terminal


@click.command(help=_("Step through a replay or a score sheet."))
@arguments.file
@arguments.step
@arguments.seat
@arguments.overrides
def replay(file: Path, step: int | None, seat: str | None, overrides: Overrides) -> int:

    game = open_game(file, overrides)
    with located(file):
        story = Story(game.replay, game.replay.viewpoint_of(seat))
        story.check_step(step)
    require_terminal()
    from moviola.tui.screens.viewer.viewer import Viewer

    return launch(lambda: Viewer(game, step, story.viewpoint))
