"""`moviola verify`: referees files again and prints the verdicts."""

from collections.abc import Iterator
from pathlib import Path

import click

from moviola.core.errors import InputError
from moviola.core.events import FaultRuling
from moviola.core.translation import _
from moviola.replays.model.options import Overrides
from moviola.replays.model.replay import Replay
from moviola.replays.sheets.reader import CardSetError
from moviola.replays.story.story import Story
from moviola.tui.cli import arguments
from moviola.tui.cli.game_files import load_replay
from moviola.tui.cli.output import (
    EXIT_BAD_INPUT,
    EXIT_OK,
    EXIT_VERDICT,
    print_line,
    print_paragraph,
    warn,
)
from moviola.tui.cli.verdicts import verdict_heading


@click.command(help=_("Referee games again, and report the first difference in each."))
@click.argument("files", type=arguments.PATH, nargs=-1, required=True, metavar="FILE...")
@arguments.overrides
def verify(files: tuple[Path, ...], overrides: Overrides) -> int:
    status = EXIT_OK
    for given in files:
        paths = list(_files_in(given)) if given.is_dir() else [given]
        if not paths:
            warn(f"{given}: " + _("The folder has no files."))
            status = EXIT_BAD_INPUT
        for path in paths:
            try:
                status = max(status, _print_verdicts(load_replay(path, overrides)))
            except InputError as error:
                warn(str(error))
                # A folder may hold the card sets of its sheets, and those are not errors.
                if path == given or not isinstance(error, CardSetError):
                    status = EXIT_BAD_INPUT
    return status


def _files_in(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if path.is_file() and not path.name.startswith(".") and path.suffix != ".torn":
            yield path


def _print_verdicts(replay: Replay) -> int:
    story = Story(replay)
    if not replay.verdicts:
        sound = _("sound: {length}, {result}").format(
            length=replay.length(), result=replay.result()
        )
        print_line(f"{replay.path}: {sound}", fg="green")
    for verdict in replay.verdicts[:1]:
        print_line(verdict_heading(replay, verdict), bold=True, fg="red")
        print_paragraph(verdict.text)
        for detail in verdict.details:
            print_paragraph(detail, indent=4)
        if verdict.flags:
            print_paragraph(_("To see it so: {flags}").format(flags=" | ".join(verdict.flags)))
        for step in verdict.ledger:
            print_line(f"{step:>6}  {story.line(step)}", bold=step == verdict.step)
    for step in story.rulings(story.steps):
        if isinstance(redress := story.timeline.event(step), FaultRuling):
            print_paragraph(f"{story.line(step)} [{redress.rule}]", bold=True)
            print_paragraph(story.reason(step), indent=4)
    if replay.finished:
        print_paragraph(story.line(story.steps))
    for doubt in story.doubts(story.steps):
        print_paragraph(doubt)
    print_paragraph(_("fingerprint {digits}").format(digits=replay.fingerprint()))
    return EXIT_VERDICT if replay.verdicts else EXIT_OK
