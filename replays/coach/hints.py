"""The coach's advice on a decision that has not been made yet."""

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
    """A plausible move, with the coach's opinion of it."""

    move: Move
    worth: float  # in the stake's measure
    reasons: Sequence[Reason]  # compared with the best move; for the best, with the second best


Advice = Sequence[Candidate]
"""The plausible moves, best first."""


def missing_knowledge(game: AnyGame, view: State) -> Reason | None:
    """What the coach would need to know at this state and the record does not say, if anything."""
    sampler = game.ai.coach_for(view).sampler(view, Random(0))
    return sampler if isinstance(sampler, Reason) and sampler != NO_DECISION else None


def next_decision(story: Story, step: int) -> tuple[int, int]:
    """The first step from this one at which a player is to move, and that player's seat."""
    timeline = story.timeline
    step = timeline.end_of_move(step)
    while (seat := timeline.states[step].to_move) is None and step < timeline.steps:
        step = timeline.end_of_move(step + 1)
    story.check_sound(step)
    if seat is None:
        if lacks := missing_knowledge(story.game, state := timeline.states[step]):
            raise InputError(story.game.ai.coach_for(state).explain(lacks, story.names))
        cause = _("Nobody is to move at step {step}, so there is no decision to weigh.")
        raise InputError(cause.format(step=step))
    story.check_sees(seat)
    return step, seat


def advise(
    game: AnyGame, view: State, rng: Random, effort: float = 1, also: Move | None = None
) -> Advice | Reason:
    """Rank the moves from the mover's view, or say why that cannot be done.

    An effort of 1 is about one move of a bot. `also` is a legal move that must be ranked.
    """
    sampler = game.ai.coach_for(view).sampler(view, rng, also)
    if isinstance(sampler, Reason):
        return sampler
    ranking = MoveRanking(sampler, effort)
    ranking.pick(effort)
    worths = ranking.stakes()
    best, *others = worths
    rivals = [next(iter(others), best)] + [best] * len(others)
    return [
        Candidate(move, round(worths[move], 1), sampler.reasons(move, rival))
        for move, rival in zip(worths, rivals, strict=True)
    ]
