"""`moviola review`: prints each player's costliest mistakes."""

import sys
from pathlib import Path

import click

from moviola.core.translation import _, ngettext
from moviola.core.user_text import printable
from moviola.replays.coach.coach_text import CoachText
from moviola.replays.coach.hints import Thoroughness
from moviola.replays.coach.json_reports import review_report
from moviola.replays.coach.mistakes import Decision
from moviola.replays.coach.review import Review, costliest
from moviola.replays.model.options import Overrides
from moviola.replays.story.story import Story
from moviola.tui.cli import arguments
from moviola.tui.cli.game_files import load_story
from moviola.tui.cli.output import print_json, print_line, print_paragraph
from moviola.tui.cli.run_review import run_review
from moviola.tui.cli.verdicts import report_verdicts


@click.command(help=_("Each player's costliest decisions, and what was better."))
@arguments.file
@arguments.seat
@arguments.jobs
@arguments.coach_seed
@arguments.effort
@arguments.as_json
@arguments.overrides
def review(
    file: Path,
    seat: str | None,
    jobs: int,
    seed: int,
    effort: int,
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
            _print_review(review)
        raise
    if as_json:
        print_json(review_report(review))
    else:
        _print_review(review)
    return report_verdicts(story.seen)


def _announce(story: Story, mistake: Decision) -> None:
    """Reports a mistake as it is found. Rich puts only `print`'s output above its progress bar."""
    if sys.stderr.isatty():
        name = story.replay.players[mistake.seat]
        better = CoachText(story.replay).move(mistake.stake.better, mistake.step - 1)
        found = _("step {step}: {name} should have chosen “{better}”")
        print(printable(found.format(step=mistake.step, name=name, better=better)), file=sys.stderr)


def _print_review(review: Review) -> None:
    replay, decisions = review.story.replay, review.judged
    coach_text = CoachText(replay)
    for at in review.story.seats():
        made = sum(decision.seat == at for decision in decisions)
        heading = ngettext("{name}: {count} decision", "{name}: {count} decisions", made)
        print_line(heading.format(name=replay.players[at], count=made), bold=True)
        mistakes = costliest(decisions, at, "mistake")
        if made and not mistakes:
            print_paragraph(_("No mistakes found."))
        for decision in mistakes + costliest(decisions, at, "unlucky"):
            step = _("step {step}").format(step=decision.step)
            print_paragraph(f"{step}: {coach_text.comment(decision)}")
        own = [choice.step for choice in review.choices if choice.seat == at]
        if reasons := [review.unjudged[step] for step in own if step in review.unjudged]:
            print_paragraph(coach_text.unjudged(reasons))
    for reason in review.skipped_spans:
        print_paragraph(coach_text.reasons([reason]), indent=0)
