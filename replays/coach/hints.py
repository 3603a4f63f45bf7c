"""The coach's advice on a decision. Every screen and command gets its best move from `advise`."""

from collections.abc import Sequence
from math import hypot
from random import Random
from typing import NamedTuple

from moviola.core.ai import NO_DECISION, Idea, MoveSampler, Reason
from moviola.core.errors import InputError
from moviola.core.events import Move
from moviola.core.game import AnyGame, State
from moviola.core.move_ranking import Gap, MoveRanking
from moviola.core.translation import _
from moviola.replays.story.story import Story

# Where 1 is about one move of a bot.
HINT_EFFORT = 8.0
COMPARISON_EFFORT = 2.5

CLEAR_MARGIN = 3.0
"""A move is clearly worse than the best only if it is this many standard errors behind."""

NEGLIGIBLE = 0.2
"""Moves count as equal if they differ by less than this share of the least mistake."""


class Thoroughness(NamedTuple):
    """How much sampling the coach does, and from which seed."""

    seed: int = 0
    effort: float = 1  # as a multiple of the usual effort


USUAL = Thoroughness()


class Candidate(NamedTuple):
    """A plausible move, with the coach's opinion of it."""

    move: Move
    worth: float  # in the stake's measure
    error: float  # the standard error of that worth
    reasons: Sequence[Reason]  # compared with the best move; for the best, with the second best


class Comparison(NamedTuple):
    """How much the advised move gains over a rival, and why."""

    rival: Move
    gap: Gap
    idea: Idea | None
    reasons: Sequence[Reason]
    rival_reasons: Sequence[Reason] = ()  # the same comparison, told from the rival's side


class Advice(NamedTuple):
    moves: Sequence[Candidate]  # the advised move, and then the others from best to worst
    close: Sequence[Move]  # the other moves that are not clearly worse
    why: Comparison | None  # with a move that is clearly worse, if there is one

    @property
    def best(self) -> Move:
        return self.moves[0].move

    @property
    def idea(self) -> Idea | None:
        return self.why.idea if self.why else None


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


def advise(game: AnyGame, view: State, how: Thoroughness = USUAL) -> Advice | Reason:
    """Rank the moves from the mover's view, or say why that cannot be done.

    The result depends on nothing but the arguments, so it can be cached.
    """
    coach, effort = game.ai.coach_for(view), HINT_EFFORT * how.effort
    sampler = coach.sampler(view, Random(how.seed))
    if isinstance(sampler, Reason):
        return sampler
    ranking = MoveRanking(sampler, effort, CLEAR_MARGIN)
    ranking.sample_enough()
    ranking.pick(effort)
    worths, negligible = ranking.stakes(), NEGLIGIBLE * coach.stake.mistake
    leader = next(iter(worths))
    gaps = {move: ranking.gap(leader, move) for move in worths}
    equal = [move for move in worths if worths[leader] - worths[move] < negligible]
    worse = [m for m in worths if m not in equal and gaps[m].mean > CLEAR_MARGIN * gaps[m].error]

    best, rival, idea = _most_instructive(sampler, equal, worse)
    why = None
    if rival is not None:
        why = Comparison(rival, ranking.gap(best, rival), idea, sampler.reasons(best, rival))
    others = [move for move in worths if move != best]
    compared_with = {best: next(iter(others), best)} | dict.fromkeys(others, best)
    candidates = [
        Candidate(
            move,
            # An equal move is not shown above the best, and no move as -0.0.
            round(min(worths[move], worths[best]), 1) or 0.0,
            round(ranking.error(move), 2),
            sampler.reasons(move, other),
        )
        for move, other in compared_with.items()
    ]
    return Advice(candidates, [move for move in others if move not in worse], why)


def _most_instructive(
    sampler: MoveSampler[Move], equal: Sequence[Move], worse: Sequence[Move]
) -> tuple[Move, Move | None, Idea | None]:
    """One of the equal moves and one of the worse: a pair that shows an idea, if any does."""
    for rival in worse:
        for move in equal:
            if idea := sampler.idea(move, rival):
                return move, rival, idea
    return equal[0], next(iter(worse), None), None


def compare(
    game: AnyGame, view: State, best: Move, move: Move, how: Thoroughness = USUAL
) -> Comparison | Reason:
    """Set the advised move against any legal move. `how` must be what `advise` was given."""
    sampler = game.ai.coach_for(view).sampler(view, Random(how.seed), move)
    if isinstance(sampler, Reason):
        return sampler
    if best == move or best not in sampler.moves:  # `move` took the place of its equivalent
        return Comparison(move, Gap(0.0, 0.0), None, ())
    ranking = MoveRanking(sampler, HINT_EFFORT * how.effort, CLEAR_MARGIN, [best, move])
    ranking.sample_enough()
    ranking.run(COMPARISON_EFFORT * how.effort, keep=[best, move])
    reasons = sampler.reasons(best, move), sampler.reasons(move, best)
    return Comparison(move, ranking.gap(best, move), sampler.idea(best, move), *reasons)


def including(
    game: AnyGame, view: State, advice: Advice, move: Move, how: Thoroughness = USUAL
) -> Advice:
    """The same advice, with a worth for this legal move too if it can be weighed."""
    if any(each.move == move for each in advice.moves):
        return advice
    if isinstance(found := compare(game, view, advice.best, move, how), Reason):
        return advice
    best, *others = advice.moves
    worth = round(best.worth - max(found.gap.mean, 0), 1)
    others.append(Candidate(move, worth, round(hypot(best.error, found.gap.error), 2), ()))
    return advice._replace(moves=[best, *sorted(others, key=lambda each: -each.worth)])
