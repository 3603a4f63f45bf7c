"""The commands that ask the coach."""

from pathlib import Path

import click

from moviola.core.errors import InputError
from moviola.core.language import _, ngettext
from moviola.replays.model.options import Overrides
from moviola.replays.study import review as coach
from moviola.replays.study.review_report import review_report
from moviola.replays.study.story import Story
from moviola.tui.cli import arguments
from moviola.tui.cli.output import (
    give_verdicts,
    paragraph,
    progress,
    say,
    say_json,
    say_table,
)


@click.command(help=_("The exact worth of each card, with both hands open."))
@arguments.file
@arguments.step
@arguments.as_json
@arguments.overrides
def solve(file: Path, step: int | None, as_json: bool, overrides: Overrides) -> int:
    story, step = arguments.told(file, overrides, None, step)
    asked, step = step, story.timeline.settled(step)
    state, replay = story.timeline.states[step], story.replay
    solvable = not replay.is_copy and step <= replay.sound_steps and state.to_move is not None
    exact = story.game.ai.coach.exact(state) if solvable else None
    if not exact or state.to_move is None:
        cause = _(
            "Step {step} cannot be solved. That takes a Piquet deal in play, "
            "with both hands known; choose one with --step."
        )
        raise InputError(f"{file}: {cause.format(step=asked)}")
    values = {story.narrator.spell(move): value for move, value in exact.items()}
    mover, best = replay.players[state.to_move], max(values.values())
    if as_json:
        say_json({"to_move": mover, "value": best, "cards": values, "step": step})
    else:
        summary = _("{name} is to move, and with best play on both sides nets {value:+} from here.")
        say(summary.format(name=mover, value=best))
        ranked = sorted(values.items(), key=lambda pair: -pair[1])
        rows = [(card, f"{value:+}", best - value or "") for card, value in ranked]
        say_table((_("card"), _("value"), _("costs")), rows)
    return give_verdicts(replay)


def judged(story: Story) -> list[coach.Decision]:
    total = len(coach.decisions(story.replay, story.viewpoint))
    return list(progress(coach.review(story.replay, story.viewpoint), total, _("Reviewing")))


@click.command(help=_("Each player's costliest decisions, and what was better."))
@arguments.file
@arguments.seat
@arguments.as_json
@arguments.overrides
def review(file: Path, seat: str | None, as_json: bool, overrides: Overrides) -> int:
    story, _last = arguments.told(file, overrides, seat, None)
    decisions = judged(story)
    if as_json:
        say_json(review_report(story, decisions))
        return give_verdicts(story.seen)
    for at in story.seats():
        made = sum(decision.seat == at for decision in decisions)
        heading = ngettext("{name}: {count} decision", "{name}: {count} decisions", made)
        say(heading.format(name=story.replay.players[at], count=made), bold=True)
        mistakes = coach.costliest(decisions, at, "mistake")
        if not mistakes:
            paragraph(_("No mistakes found."))
        for decision in mistakes + coach.costliest(decisions, at, "unlucky"):
            step = _("step {step}").format(step=decision.step)
            paragraph(f"{step}: {coach.comment(decision, story.replay)}")
    return give_verdicts(story.seen)


COMMANDS = solve, review
