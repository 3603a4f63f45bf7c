"""The coach on one decision that is still to be made."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from moviola.core.ai import NO_DECISION, Reason
from moviola.core.errors import InputError
from moviola.core.events import Move
from moviola.core.game import AnyGame, State
from moviola.core.move_ranking import MoveRanking
from moviola.core.translation import _
from moviola.replays.story.story import Story


class Candidate(NamedTuple):
    move: Move
    worth: float  # in the stake's measure
    reasons: Sequence[Reason]  # against the best move; the best's are against the next


Advice = Sequence[Candidate]
"""The plausible moves, best first."""


def lack(game: AnyGame, view: State) -> Reason | None:
    """What the record lacks at that point for the coach to have a say."""
    sampler = game.ai.coach_for(view).sampler(view, Random(0))
    return sampler if isinstance(sampler, Reason) and sampler != NO_DECISION else None


def next_decision(story: Story, step: int) -> tuple[int, int]:
    """The first step from this one at which a player is to move, and that player's seat."""
    timeline = story.timeline
    step = timeline.settled(step)
    while (seat := timeline.states[step].to_move) is None and step < timeline.steps:
        step = timeline.settled(step + 1)
    story.check_sound(step)
    if seat is None:
        if lacks := lack(story.game, state := timeline.states[step]):
            raise InputError(story.game.ai.coach_for(state).explain(lacks, story.names))
        cause = _("Nobody is to move at step {step}, so there is no decision to weigh.")
        raise InputError(cause.format(step=step))
    story.check_sees(seat)
    return step, seat


def advise(
    game: AnyGame, view: State, rng: Random, effort: float = 1, also: Move | None = None
) -> Advice | Reason:
    """From the mover's view, or what that view lacks. An effort of 1 is about a bot's move."""
    sampler = game.ai.coach_for(view).sampler(view, rng, also)
    if isinstance(sampler, Reason):
        return sampler
    race = MoveRanking(sampler, effort)
    race.pick(effort)
    worths = race.stakes()
    best, *others = worths
    rivals = [next(iter(others), best)] + [best] * len(others)
    return [
        Candidate(move, round(worths[move], 1), sampler.reasons(move, rival))
        for move, rival in zip(worths, rivals, strict=True)
    ]
