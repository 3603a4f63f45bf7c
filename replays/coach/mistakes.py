"""Decides whether one move was a mistake, sampling only as much as it takes to be sure."""

from collections.abc import Mapping
from math import sqrt
from random import Random
from typing import Literal, NamedTuple

from msgspec.structs import replace

from moviola.core.ai import Coach, Idea, Measure, Reason
from moviola.core.events import Move, Value
from moviola.core.game import AnyGame, State
from moviola.core.move_ranking import MoveRanking
from moviola.replays.coach.hints import USUAL, Advice, Thoroughness, advise, compare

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
    idea: Idea | None = None  # likewise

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
    history: bytes = b""  # the key to all that the seat had seen


def judge(
    game: AnyGame,
    choice: Choice,
    how: Thoroughness = USUAL,
    advice: Advice | Reason | None = None,
) -> Decision | Reason:
    """Judge one decision, or say why it cannot be judged. A mistake's better move is the hint's.

    To save work, pass what `advise` gave here.
    """
    decision = assess(choice, game.ai.coach_for(choice.view), how)
    if isinstance(decision, Reason) or decision.kind != "mistake":
        return decision
    if isinstance(advice := advice or advise(game, choice.view, how), Reason):
        return advice
    if isinstance(found := compare(game, choice.view, advice.best, choice.move, how), Reason):
        return found
    gain = max(round(found.gap.mean, 1), 0.0)
    decision = replace(decision, stake=Loss(advice.best if gain else choice.move, gain))
    if gain < game.ai.coach_for(choice.view).stake.mistake:
        return replace(decision, kind="sound", error=0.0)
    error = round(found.gap.error, 1)
    return replace(decision, error=error, reasons=tuple(found.reasons), idea=found.idea)


def assess(choice: Choice, coach: Coach[State, Move], how: Thoroughness) -> Decision | Reason:
    """Whether the move loses enough to be a mistake, without the reasons."""
    move = choice.move
    sampler = coach.sampler(choice.view, Random(how.seed), move)
    if isinstance(sampler, Reason):
        return sampler
    ranking, threshold = MoveRanking(sampler, how.effort), coach.stake.mistake
    ranking.run(EFFORT_STEP * how.effort, keep=[move])
    while not ranking.exhausted and sampler.effort < how.effort * _effort_needed(
        ranking, move, threshold, how.effort
    ):
        ranking.run(sampler.effort + EFFORT_STEP * how.effort, keep=[move])

    stake, estimate = _loss(ranking.stakes(), move), _loss(ranking.points(), move)
    gap = ranking.gap(stake.better, move)
    sound = Decision(choice.step, choice.seat, move, "sound", estimate, None, stake)
    if gap.mean - MARGIN_IN_ERRORS * gap.error >= threshold:
        return replace(sound, kind="mistake", error=round(gap.error, 1))
    return sound


def exact_loss(choice: Choice, coach: Coach[State, Move]) -> Loss | None:
    """What the move lost with all cards open, if that is wanted and can be solved."""
    values = None if choice.table is None else coach.exact(choice.table)
    return _loss(values, choice.move) if isinstance(values, Mapping) else None


def with_hindsight(decision: Decision, exact: Loss, points: Measure) -> Decision:
    # A loss that the player could foresee is not marked as unlucky.
    is_unlucky = decision.kind == "sound" and decision.estimate.gain < points.mistake <= exact.gain
    return replace(decision, exact=exact, kind="unlucky" if is_unlucky else decision.kind)


def _effort_needed(
    ranking: MoveRanking[Move], move: Move, threshold: float, effort: float
) -> float:
    """The total effort that the decision deserves, judging by the samples so far."""
    # The root makes ten times the effort take ten times the samples.
    margin = MARGIN_IN_ERRORS * sqrt(effort)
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
