"""Decides whether one move was a mistake, sampling only as much as it takes to be sure."""

from collections.abc import Mapping
from math import sqrt
from random import Random
from typing import Literal, NamedTuple

from msgspec.structs import replace

from moviola.core.ai import Coach, Reason
from moviola.core.events import Move, Value
from moviola.core.game import State
from moviola.core.move_ranking import MoveRanking

# The effort to spend on a decision, where 1 is about one move of a bot.
EFFORT_STEP = 0.2  # every decision gets this much, and more is added in steps of this size
EFFORT_IF_CLEAR = 1.5  # a clear mistake needs only enough samples to explain it
EFFORT_IF_POSSIBLE = 4.0  # it may be a mistake
EFFORT_IF_POSSIBLY_LARGE = 10.0  # it may be a large mistake

MARGIN_IN_ERRORS = 2.0
"""A loss is a mistake only if it exceeds the threshold by this many standard errors."""

LARGE_MISTAKE = 2.0
"""A loss of this many times the threshold is a large mistake, which a review should not miss."""


class Loss(Value, frozen=True):
    """The best move, and how much it gains over the move that was made."""

    better: Move
    gain: float


class Decision(Value, frozen=True):
    """A move that was made, with the coach's judgement of it."""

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
        """The loss to report: with open cards if the move was unlucky, and otherwise in stake."""
        return self.exact if self.kind == "unlucky" and self.exact else self.stake


class Choice(NamedTuple):
    """A decision to be judged."""

    step: int
    seat: int
    move: Move
    view: State
    table: State | None  # with all cards open, if hindsight is wanted


class Thoroughness(NamedTuple):
    """How much sampling a review does, and from which seed."""

    seed: int = 0
    effort: float = 1  # as a multiple of the usual effort


USUAL = Thoroughness()


def judge(
    choice: Choice, coach: Coach[State, Move], solver: Coach[State, Move], how: Thoroughness
) -> Decision | Reason:
    """Judge one decision, or say why it cannot be judged.

    `solver` is a second coach that sees all the cards. It is kept apart so that its work can never
    change what `coach` finds.
    """
    move = choice.move
    sampler = coach.sampler(choice.view, Random(f"{how.seed} step {choice.step}"), move)
    if isinstance(sampler, Reason):
        return sampler
    ranking, threshold = MoveRanking(sampler, how.effort), coach.stake.mistake
    ranking.run(EFFORT_STEP * how.effort, keep=[move])
    while not ranking.exhausted and sampler.effort < how.effort * _effort_needed(
        ranking, move, threshold, how.effort
    ):
        ranking.run(sampler.effort + EFFORT_STEP * how.effort, keep=[move])

    stake, estimate = _loss(ranking.stakes(), move), _loss(ranking.points(), move)
    values = None if choice.table is None else solver.exact(choice.table)
    exact = _loss(values, move) if isinstance(values, Mapping) else None
    gap = ranking.gap(stake.better, move)
    sound = Decision(choice.step, choice.seat, move, "sound", estimate, exact, stake)
    if gap.mean - MARGIN_IN_ERRORS * gap.error >= threshold:
        reasons = tuple(sampler.reasons(stake.better, move))
        return replace(sound, kind="mistake", error=round(gap.error, 1), reasons=reasons)
    # A loss that the player could foresee is not marked as unlucky.
    if exact and estimate.gain < coach.points.mistake <= exact.gain:
        return replace(sound, kind="unlucky")
    return sound


def _effort_needed(
    ranking: MoveRanking[Move], move: Move, threshold: float, effort: float
) -> float:
    """The total effort that the decision deserves, judging by the samples so far."""
    margin = MARGIN_IN_ERRORS * sqrt(
        effort
    )  # so that ten times the effort takes ten times the samples
    gaps = [ranking.gap(other, move) for other in ranking.running if other != move]
    if any(gap.mean - margin * gap.error >= threshold for gap in gaps):
        return EFFORT_IF_CLEAR
    if any(gap.mean + margin * gap.error >= LARGE_MISTAKE * threshold for gap in gaps):
        return EFFORT_IF_POSSIBLY_LARGE
    return EFFORT_IF_POSSIBLE if any(gap.mean >= threshold for gap in gaps) else 0


def _loss(worths: Mapping[Move, float], move: Move) -> Loss:
    best = max(worths, key=worths.__getitem__)
    gain = round(worths[best] - worths[move], 1)
    return Loss(best if gain else move, gain)
