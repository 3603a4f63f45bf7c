"""`moviola resume`: continues an unfinished game."""

from pathlib import Path

import click

from moviola.core.errors import InputError
from moviola.core.translation import _
from moviola.replays.library.remote_games import latest_joined
from moviola.replays.library.saved_games import latest_unfinished
from moviola.replays.model.options import Overrides
from moviola.replays.play.joined_games import joined_game_at
from moviola.replays.play.start_game import resume_or_fork
from moviola.tui.cli import arguments
from moviola.tui.cli.game_files import load_replay
from moviola.tui.cli.launch import launch_table
from moviola.tui.cli.output import EXIT_VERDICT
from moviola.tui.cli.terminal import require_terminal
from moviola.tui.cli.verdicts import report_verdicts


@click.command(help=_("Go on with a game; by default the latest unfinished one."))
@click.argument("file", type=arguments.PATH, required=False)
@arguments.overrides
def resume(file: Path | None, overrides: Overrides) -> int:
    if file is None:
        found = filter(None, (latest_unfinished(), latest_joined()))
        if (latest := max(found, key=lambda each: each.stamp, default=None)) is None:
            raise InputError(_("There is no unfinished game. Start one with `moviola play GAME`."))
        file = latest.path
    replay = load_replay(file, overrides)
    if not replay.is_sound:
        report_verdicts(replay)
        return EXIT_VERDICT
    require_terminal()
    if joined := joined_game_at(file):
        from moviola.replays.play.network.invitation import Invitation
        from moviola.tui.cli.run_network import run_guest  # slow to import

        return run_guest(Invitation.parse(joined.invitation))
    return launch_table(resume_or_fork(replay))
