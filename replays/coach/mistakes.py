"""Whether one move was a mistake, with as little work as it takes to be sure."""

from collections.abc import Mapping
from math import sqrt
from random import Random
from typing import Literal, NamedTuple

from msgspec.structs import replace

from moviola.core.ai import Coach, Reason
from moviola.core.events import Move, Value
from moviola.core.game import State
from moviola.core.move_ranking import MoveRanking

FIRST_LOOK, REASONED, DOUBTFUL, UTMOST = 0.2, 1.5, 4.0, 10.0
"""Effort for every decision, a clear mistake, what may be one, and what may be a large one."""

SURE = 2.0
"""How many standard errors a loss must be past the least mistake, to be called one."""

LARGE = 2.0
"""A loss of so many times the least mistake ought not to go unseen."""


class Loss(Value, frozen=True):
    better: Move
    gain: float


class Decision(Value, frozen=True):
    step: int  # of the move itself; the choice was made at the step before
    seat: int
    move: Move
    kind: Literal["mistake", "unlucky", "sound"]
    estimate: Loss  # in points, on what the player knew
    exact: Loss | None  # in points, with all cards open
    stake: Loss  # in what the game is played for, on what the player knew
    error: float = 0.0  # the standard error of a mistake's gain
    reasons: tuple[Reason, ...] = ()  # for the better move, if this was a mistake

    @property
    def loss(self) -> Loss:
        """The one that it is marked for."""
        return self.exact if self.kind == "unlucky" and self.exact else self.stake


class Choice(NamedTuple):
    """A decision to be judged."""

    step: int
    seat: int
    move: Move
    view: State
    table: State | None  # with all cards open, if hindsight is wanted


class Thoroughness(NamedTuple):
    seed: int = 0
    effort: float = 1  # times the usual


USUAL = Thoroughness()


def judge(
    choice: Choice, coach: Coach[State, Move], solver: Coach[State, Move], how: Thoroughness
) -> Decision | Reason:
    """`solver` is another coach, so that hindsight never changes what `coach` finds."""
    move = choice.move
    sampler = coach.sampler(choice.view, Random(f"{how.seed} step {choice.step}"), move)
    if isinstance(sampler, Reason):
        return sampler
    race, least = MoveRanking(sampler, how.effort), coach.stake.mistake
    race.run(FIRST_LOOK * how.effort, keep=[move])
    while not race.exhausted and sampler.effort < how.effort * _wanted(
        race, move, least, how.effort
    ):
        race.run(sampler.effort + FIRST_LOOK * how.effort, keep=[move])

    stake, estimate = _loss(race.stakes(), move), _loss(race.points(), move)
    values = None if choice.table is None else solver.exact(choice.table)
    exact = _loss(values, move) if isinstance(values, Mapping) else None
    gap = race.gap(stake.better, move)
    sound = Decision(choice.step, choice.seat, move, "sound", estimate, exact, stake)
    if gap.mean - SURE * gap.error >= least:
        reasons = tuple(sampler.reasons(stake.better, move))
        return replace(sound, kind="mistake", error=round(gap.error, 1), reasons=reasons)
    # Points that were given up with open eyes are no bad luck.
    if exact and estimate.gain < coach.points.mistake <= exact.gain:
        return replace(sound, kind="unlucky")
    return sound


def _wanted(race: MoveRanking[Move], move: Move, least: float, effort: float) -> float:
    """The effort that the decision deserves, on the samples so far."""
    caution = SURE * sqrt(effort)  # so that ten times the effort takes ten times the samples
    gaps = [race.gap(other, move) for other in race.running if other != move]
    if any(gap.mean - caution * gap.error >= least for gap in gaps):
        return REASONED
    if any(gap.mean + caution * gap.error >= LARGE * least for gap in gaps):
        return UTMOST
    return DOUBTFUL if any(gap.mean >= least for gap in gaps) else 0


def _loss(worths: Mapping[Move, float], move: Move) -> Loss:
    best = max(worths, key=worths.__getitem__)
    gain = round(worths[best] - worths[move], 1)
    return Loss(best if gain else move, gain)
