"""`moviola review`: prints the coach's report on a game."""

import sys
from collections.abc import Mapping
from pathlib import Path

import click

from moviola.core.translation import _, ngettext
from moviola.core.user_text import printable
from moviola.replays.coach.coach_text import CoachText
from moviola.replays.coach.hints import Thoroughness
from moviola.replays.coach.json_reports import review_report
from moviola.replays.coach.mistakes import Decision
from moviola.replays.coach.par import Par, pars
from moviola.replays.coach.report import Report, without_opponents_luck
from moviola.replays.coach.review import Review, costliest
from moviola.replays.model.options import Overrides
from moviola.replays.story.ruling_text import table_lines
from moviola.replays.story.story import LongSpan, Story
from moviola.replays.workers import Workers
from moviola.tui.cli import arguments
from moviola.tui.cli.game_files import load_story
from moviola.tui.cli.output import print_json, print_line, print_paragraph, width
from moviola.tui.cli.run_review import run_review
from moviola.tui.cli.verdicts import report_verdicts


@click.command(help=_("The result, the decisions that mattered, and luck apart from skill."))
@arguments.file
@arguments.seat
@arguments.jobs
@arguments.coach_seed
@arguments.effort
@click.option("--details", is_flag=True, help=_("Add each player's costliest decisions."))
@arguments.as_json
@arguments.overrides
def review(
    file: Path,
    seat: str | None,
    jobs: int,
    seed: int,
    effort: int,
    details: bool,
    as_json: bool,
    overrides: Overrides,
) -> int:
    story, _last = load_story(file, overrides, seat, None)
    review = Review(story, Thoroughness(seed, effort))
    try:
        for result in run_review(review, jobs):
            if isinstance(result, Decision) and result.kind == "mistake":
                _announce(story, result)
    except KeyboardInterrupt:
        if not as_json:
            stopped = _("Stopped after {done} of {total} decisions.")
            print_line(stopped.format(done=review.done, total=len(review.choices)))
            _print_review(review, {}, details=True)
        raise
    par = pars(story, Workers(1))
    if as_json:
        print_json(review_report(review, par))
    else:
        _print_review(review, par, details)
    return report_verdicts(story.seen)


def _announce(story: Story, mistake: Decision) -> None:
    """Reports a mistake as it is found. Rich puts only `print`'s output above its progress bar."""
    if sys.stderr.isatty():
        name = story.replay.players[mistake.seat]
        better = CoachText(story.replay).move(mistake.stake.better, mistake.step - 1)
        found = _("step {step}: {name} should have chosen “{better}”")
        print(printable(found.format(step=mistake.step, name=name, better=better)), file=sys.stderr)


def _print_review(review: Review, par: Mapping[LongSpan, Par], details: bool) -> None:
    report, coach_text = Report(review.story, review.judged, par), CoachText(review.story.replay)
    print_paragraph(report.headline, indent=0, bold=True)
    print_paragraph(report.luck_and_skill, indent=0)
    for moment in report.moments:
        print_line()
        step = _("step {step}").format(step=moment.step)
        print_paragraph(f"{moment.heading} ({step})", indent=0, bold=True)
        print_paragraph(f"{moment.why}\n{moment.hand}".strip())
    print_line()
    for line in table_lines(report.table, width()):
        print_line(line.rstrip())
    for note in filter(None, [report.table_note, coach_text.limits(review)]):
        print_paragraph(note, indent=0)
    for seat in review.story.seats() if details else ():
        _print_costliest(review, seat, coach_text)


def _print_costliest(review: Review, seat: int, coach_text: CoachText) -> None:
    made = sum(decision.seat == seat for decision in review.judged)
    heading = ngettext("{name}: {count} decision", "{name}: {count} decisions", made)
    print_line()
    print_line(heading.format(name=review.story.names[seat], count=made), bold=True)
    listed = costliest(review.judged, seat, "mistake")
    if made and not listed:
        print_paragraph(_("No mistakes found."))
    listed += costliest(without_opponents_luck(review.story, review.judged), seat, "unlucky")
    for decision in listed:
        step = _("step {step}").format(step=decision.step)
        print_paragraph(f"{step}: {coach_text.comment(decision)}")
