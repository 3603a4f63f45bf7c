"""`moviola solve`: prints the exact value of each card in a Piquet deal."""

from pathlib import Path

import click

from moviola.core.ai import Reason
from moviola.core.errors import InputError
from moviola.core.translation import _
from moviola.replays.coach import better_line
from moviola.replays.model.options import Overrides
from moviola.tui.cli import arguments
from moviola.tui.cli.game_files import load_story
from moviola.tui.cli.output import print_json, print_line, print_paragraph, print_table
from moviola.tui.cli.verdicts import report_verdicts


@click.command(help=_("The exact worth of each card, with both hands open."))
@arguments.file
@arguments.step
@arguments.as_json
@arguments.overrides
def solve(file: Path, step: int | None, as_json: bool, overrides: Overrides) -> int:
    story, asked = load_story(file, overrides, None, step)
    replay, step = story.replay, story.timeline.end_of_move(asked)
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
        print_json(report | {"line": [spell(move) for _seat, move in line]})
        return report_verdicts(replay)
    summary = _("{name} is to move, and with best play on both sides nets {value:+} from here.")
    print_line(summary.format(name=mover, value=best))
    ranked = sorted(values.items(), key=lambda pair: -pair[1])
    rows = [(card, f"{value:+}", best - value or "") for card, value in ranked]
    print_table((_("card"), _("value"), _("costs")), rows)
    print_line(_("A line of best play"), bold=True)
    plays = [f"{replay.players[seat]} {story.narrator.advise(move)}" for seat, move in line]
    for end in range(2 - len(plays) % 2, len(plays) + 1, 2):  # a trick to a line
        print_paragraph(", ".join(plays[max(0, end - 2) : end]))
    return report_verdicts(replay)
