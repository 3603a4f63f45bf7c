"""`moviola hint`: prints the coach's advice on the next decision."""

from pathlib import Path

import click

from moviola.core.ai import Reason
from moviola.core.errors import InputError, located
from moviola.core.translation import _
from moviola.replays.coach import hints
from moviola.replays.coach.coach_text import CoachText
from moviola.replays.coach.json_reports import hint_report
from moviola.replays.coach.review import advice_task
from moviola.replays.coach.tasks import result
from moviola.replays.model.options import Overrides
from moviola.replays.story.story import Story
from moviola.tui.cli import arguments
from moviola.tui.cli.game_files import load_story
from moviola.tui.cli.output import print_json, print_line, print_paragraph, print_table
from moviola.tui.cli.verdicts import report_verdicts


@click.command(help=_("The coach on the next decision, from what the mover knows."))
@arguments.file
@arguments.step
@arguments.coach_seed
@arguments.effort
@arguments.as_json
@arguments.overrides
def hint(
    file: Path, step: int | None, seed: int, effort: int, as_json: bool, overrides: Overrides
) -> int:
    story, asked = load_story(file, overrides, None, step)
    replay, coach_text = story.replay, CoachText(story.replay)
    with located(file):
        step, seat = hints.next_decision(story, asked)
        given = result(advice_task(Story(replay, seat), step, hints.Thoroughness(seed, effort)))
        if isinstance(given, Reason):
            raise InputError(coach_text.reasons([given]))
    if as_json:
        print_json(hint_report(story, step, seat, given))
        return report_verdicts(replay)
    heading = _("{name} is to move at step {step}.").format(name=replay.players[seat], step=step)
    print_line(heading, bold=True)
    print_paragraph(coach_text.advice(given, step))
    rows = [
        (coach_text.move(each.move, step), coach_text.worth(each.worth)) for each in given.moves
    ]
    print_table((_("move"), coach_text.measure), rows)
    return report_verdicts(replay)
