"""`moviola merge`: combines the notes from replies and from other copies of a game."""

from pathlib import Path

import click

from moviola.core.errors import InputError, located
from moviola.core.translation import _
from moviola.replays.export.merge_notes import OtherGameError, merged, notes_for
from moviola.replays.export.replies import Reply, is_reply_file, load_reply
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
    if is_reply_file(files[0]):
        raise InputError(f"{files[0]}: " + _("This is a reply. Name the game first, and then it."))
    game, notes = load_replay(files[0], AS_RECORDED), []
    for path in files[1:]:
        reply = load_reply(path)
        try:
            notes += notes_for(game, reply)
        except OtherGameError:
            cause = _("This is not the game of {path}. `moviola diff` shows where they part.")
            if isinstance(reply, Reply):
                cause = _("This is not a reply to the game of {path}.")
            warn(f"{path}: {cause.format(path=files[0])}")
            return EXIT_VERDICT
    write = output_writer(output, force, *files)
    with located(files[0]):
        data = merged(game, notes, format_for(output), output.parent)
    write(data)
    return report_verdicts(game)
