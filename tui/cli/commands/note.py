"""`moviola note`: adds a note to a game's file."""

from pathlib import Path

import click

from moviola.core.translation import _
from moviola.replays.model.notes import Note
from moviola.replays.model.options import AS_RECORDED
from moviola.replays.store.annotations import annotate
from moviola.tui.cli import arguments
from moviola.tui.cli.game_files import load_story
from moviola.tui.cli.output import EXIT_OK
from moviola.tui.settings import load_settings


@click.command(help=_("Add a signed note to a step."))
@arguments.file
@click.argument("step", type=int)
@click.argument("text")
@click.option("--by", metavar="NAME", help=_("Who signs it; by default you."))
def note(file: Path, step: int, text: str, by: str | None) -> int:
    load_story(file, AS_RECORDED, None, step)
    annotate(file, Note.typed(step, by or load_settings().player, text))
    return EXIT_OK
