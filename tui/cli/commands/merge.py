"""`moviola merge`: combines the notes from several copies of a game."""

from pathlib import Path

import click

from moviola.core.errors import located
from moviola.core.translation import _
from moviola.replays.check.compare_games import compare
from moviola.replays.export.merge_notes import merged
from moviola.replays.export.sharing import format_for
from moviola.replays.model.options import AS_RECORDED
from moviola.tui.cli import arguments
from moviola.tui.cli.game_files import load_replay, output_writer
from moviola.tui.cli.output import EXIT_VERDICT, warn
from moviola.tui.cli.verdicts import report_verdicts


@click.command(help=_("Write the first file's game with the notes of all."))
@click.argument("files", type=arguments.PATH, nargs=-1, required=True, metavar="FILE...")
@arguments.output
@arguments.force
def merge(files: tuple[Path, ...], output: Path, force: bool) -> int:

    copies = [load_replay(path, AS_RECORDED) for path in files]
    for copy in copies[1:]:
        if compare(copies[0], copy):
            other = _("This is not the game of {path}. `moviola diff` shows where they part.")
            warn(f"{copy.path}: {other.format(path=files[0])}")
            return EXIT_VERDICT
    write = output_writer(output, force, *files)
    with located(files[0]):
        data = merged(copies, format_for(output), output.parent)
    write(data)
    return report_verdicts(copies[0])
