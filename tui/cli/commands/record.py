"""`moviola record`: enters a game from a real table, on screen."""

import os
from pathlib import Path

import click

from moviola.core.translation import _
from moviola.replays.play.open_game import open_draft
from moviola.tui.cli import arguments
from moviola.tui.cli.launch import launch
from moviola.tui.cli.terminal import require_terminal


@click.command(help=_("Enter or edit a real table's game on screen, and keep it as a sheet."))
@click.argument("file", type=arguments.PATH, required=False)
def record(file: Path | None) -> int:

    draft = open_draft(file) if file and os.path.lexists(file) else None
    require_terminal()
    from moviola.tui.screens.record.recorder import Recorder
    from moviola.tui.screens.record.start import RealTable

    return launch(lambda: Recorder(draft) if draft else RealTable(file))
