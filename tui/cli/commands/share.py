"""`moviola share`: exports a game as a replay, a text, a web page or a sheet."""

from pathlib import Path

import click

from moviola.core.errors import InputError, located
from moviola.core.translation import _
from moviola.core.viewpoint import REFEREE
from moviola.replays.export.sharing import export, format_for
from moviola.replays.model.options import Overrides
from moviola.tui.cli import arguments
from moviola.tui.cli.game_files import load_story, output_writer
from moviola.tui.cli.output import warn
from moviola.tui.cli.run_review import judged_decisions
from moviola.tui.cli.verdicts import report_verdicts


@click.command(help=_("Write a copy of a game to send."))
@arguments.file
@arguments.output
@arguments.seat
@click.option(
    "--format",
    "form",
    type=click.Choice(["jsonl", "text", "html", "sheet"], case_sensitive=False),
    help=_("By default, as the name of OUT suggests."),
)
@click.option("--review", is_flag=True, help=_("Add the coach's review to a page or a text."))
@arguments.force
@arguments.overrides
def share(
    file: Path,
    output: Path,
    seat: str | None,
    form: str | None,
    review: bool,
    force: bool,
    overrides: Overrides,
) -> int:

    story, _last = load_story(file, overrides, seat, None)
    replay, form = story.replay, form or format_for(output)
    if review and form not in ("html", "text"):
        raise InputError(_("Only a page or a text can carry the review."))
    write = output_writer(output, force, file)
    with located(file):
        data = export(replay, form, story.viewpoint, judged_decisions(story) if review else ())
    if story.viewpoint is REFEREE and not replay.finished:
        warn(
            _(
                "Warning: the game is unfinished, and this copy shows every hidden card. "
                "Use --seat NAME to send only what one player knew."
            )
        )
    write(data)
    return report_verdicts(story.seen)
