"""`moviola title`: gives a game a title."""

from pathlib import Path

import click

from moviola.core.translation import _
from moviola.replays.model.options import AS_RECORDED
from moviola.replays.store.annotations import set_title
from moviola.tui.cli import arguments
from moviola.tui.cli.game_files import load_replay
from moviola.tui.cli.output import EXIT_OK


@click.command(help=_("Give a game a title. An empty TEXT removes it."))
@arguments.file
@click.argument("text")
def title(file: Path, text: str) -> int:
    load_replay(file, AS_RECORDED)
    set_title(file, text)
    return EXIT_OK
