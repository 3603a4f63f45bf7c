"""The commands that ask the coach."""

import sys
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from random import Random

import click

from moviola.core.ai import Reason
from moviola.core.errors import InputError, located
from moviola.core.translation import _, ngettext
from moviola.core.user_text import printable
from moviola.replays.coach import better_line, hints
from moviola.replays.coach.coach_text import CoachText
from moviola.replays.coach.json_reports import hint_report, review_report
from moviola.replays.coach.mistakes import USUAL, Decision, Thoroughness
from moviola.replays.coach.review import Review, costliest
from moviola.replays.model.options import Overrides
from moviola.replays.story.story import Story
from moviola.replays.workers import Workers
from moviola.tui.cli import arguments
from moviola.tui.cli.output import (
    give_verdicts,
    paragraph,
    progress,
    say,
    say_json,
    say_table,
)

seed = click.option(
    "--seed",
    type=int,
    default=0,
    metavar="N",
    help=_("Try other ways for the hidden cards to lie."),
)
effort = click.option(
    "--effort",
    type=click.IntRange(1, 1000),
    default=1,
    metavar="N",
    help=_("Think N times as long as usual."),
)


@click.command(help=_("The exact worth of each card, with both hands open."))
@arguments.file
@arguments.step
@arguments.as_json
@arguments.overrides
def solve(file: Path, step: int | None, as_json: bool, overrides: Overrides) -> int:
    story, asked = arguments.told(file, overrides, None, step)
    replay, step = story.replay, story.timeline.settled(asked)
    state, spell = story.timeline.states[step], story.narrator.spell
    cannot = f"{file}: {_('Step {step} cannot be solved.').format(step=asked)}"
    if replay.is_copy or step > replay.sound_steps:
        cause = _(
            "That takes a Piquet deal in play, with both hands known; choose one with --step."
        )
        raise InputError(f"{cannot} {cause}")
    coach = story.game.ai.coach_for(state)
    if isinstance(exact := coach.exact(state), Reason):
        raise InputError(f"{cannot} {coach.explain(exact, replay.players)}")
    assert state.to_move is not None
    values = {spell(move): value for move, value in exact.items()}
    mover, best = replay.players[state.to_move], max(values.values())
    line = list(better_line.best_play(story.game, coach, state))
    if as_json:
        report = {"to_move": mover, "value": best, "cards": values, "step": step}
        say_json(report | {"line": [spell(move) for _seat, move in line]})
        return give_verdicts(replay)
    summary = _("{name} is to move, and with best play on both sides nets {value:+} from here.")
    say(summary.format(name=mover, value=best))
    ranked = sorted(values.items(), key=lambda pair: -pair[1])
    rows = [(card, f"{value:+}", best - value or "") for card, value in ranked]
    say_table((_("card"), _("value"), _("costs")), rows)
    say(_("A line of best play"), bold=True)
    plays = [f"{replay.players[seat]} {story.narrator.advise(move)}" for seat, move in line]
    for end in range(2 - len(plays) % 2, len(plays) + 1, 2):  # a trick to a line
        paragraph(", ".join(plays[max(0, end - 2) : end]))
    return give_verdicts(replay)


@click.command(help=_("The coach on the next decision, from what the mover knows."))
@arguments.file
@arguments.step
@seed
@effort
@arguments.as_json
@arguments.overrides
def hint(
    file: Path, step: int | None, seed: int, effort: int, as_json: bool, overrides: Overrides
) -> int:
    story, asked = arguments.told(file, overrides, None, step)
    replay, voice = story.replay, CoachText(story.replay)
    with located(file):
        step, seat = hints.next_decision(story, asked)
        view = replay.view(seat).states[step]
        given = hints.advise(story.game, view, Random(f"{seed} step {step}"), effort)
        if isinstance(given, Reason):
            raise InputError(voice.reasons([given]))
    if as_json:
        say_json(hint_report(story, step, seat, given))
        return give_verdicts(replay)
    heading = _("{name} is to move at step {step}.").format(name=replay.players[seat], step=step)
    say(heading, bold=True)
    paragraph(voice.advice(given, step, reasons=4))
    rows = [(voice.move(each.move, step), voice.worth(each.worth)) for each in given]
    say_table((_("move"), voice.measure), rows)
    return give_verdicts(replay)


def _findings(review: Review, jobs: int) -> Iterator[Decision | Reason]:
    with Workers(jobs) as workers:
        yield from progress(
            chain.from_iterable(review.run(workers)), len(review.choices), _("Reviewing")
        )


def judged(story: Story) -> list[Decision]:
    review = Review(story, USUAL)
    list(_findings(review, jobs=0))
    return review.judged


@click.command(help=_("Each player's costliest decisions, and what was better."))
@arguments.file
@arguments.seat
@arguments.jobs
@seed
@effort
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
    story, _last = arguments.told(file, overrides, seat, None)
    review = Review(story, Thoroughness(seed, effort))
    try:
        for finding in _findings(review, jobs):
            if isinstance(finding, Decision) and finding.kind == "mistake":
                _announce(story, finding)
    except KeyboardInterrupt:
        if not as_json:
            stopped = _("Stopped after {done} of {total} decisions.")
            say(stopped.format(done=review.done, total=len(review.choices)))
            _say_review(review)
        raise
    if as_json:
        say_json(review_report(review))
    else:
        _say_review(review)
    return give_verdicts(story.seen)


def _announce(story: Story, mistake: Decision) -> None:
    """For someone who is waiting. It takes `print` to go above the progress bar."""
    if sys.stderr.isatty():
        name = story.replay.players[mistake.seat]
        better = CoachText(story.replay).move(mistake.stake.better, mistake.step - 1)
        found = _("step {step}: {name} should have chosen “{better}”")
        print(printable(found.format(step=mistake.step, name=name, better=better)), file=sys.stderr)


def _say_review(review: Review) -> None:
    replay, decisions = review.story.replay, review.judged
    voice = CoachText(replay)
    for at in review.story.seats():
        made = sum(decision.seat == at for decision in decisions)
        heading = ngettext("{name}: {count} decision", "{name}: {count} decisions", made)
        say(heading.format(name=replay.players[at], count=made), bold=True)
        mistakes = costliest(decisions, at, "mistake")
        if made and not mistakes:
            paragraph(_("No mistakes found."))
        for decision in mistakes + costliest(decisions, at, "unlucky"):
            step = _("step {step}").format(step=decision.step)
            paragraph(f"{step}: {voice.comment(decision)}")
        own = [choice.step for choice in review.choices if choice.seat == at]
        if lacks := [review.unjudged[step] for step in own if step in review.unjudged]:
            paragraph(voice.unjudged(lacks))
    for lack in review.passed_over:
        paragraph(voice.reasons([lack]), indent=0)


COMMANDS = solve, hint, review
