"""Scores the play for the solver, and says what the remaining tricks are worth for a goal.

For the margin of the deal only the grade matters (see `trick_search`), unless a pique is near. For
other goals the order of the tricks can matter too: who reaches the target first, or whether the
loser passes 100. So each grade has a least and a greatest value.
"""

from collections.abc import Callable, Sequence
from functools import cache
from math import inf
from operator import sub
from typing import NamedTuple

from moviola.core.piquet.knowledge.call_ratings import Ratings
from moviola.core.piquet.model.cards import HAND_SIZE
from moviola.core.piquet.model.options import Options
from moviola.core.piquet.rules.scoring import (
    CAPOT,
    CARDS,
    PIQUE,
    PIQUE_THRESHOLD,
    REPIQUE,
    may_pique,
)

PointsByRole = tuple[int, int]  # elder's, then younger's

NEVER = 1_000  # more points than a deal can bring


class PlayScore(NamedTuple):
    """The score during the play, as the leader sees it. The point for this lead is included."""

    left: int  # tricks, this one included
    won: int
    ours: int  # points in this deal
    theirs: int
    elder: bool = True  # whether the leader is elder


class Payoffs(NamedTuple):
    """The leader's values, indexed by grade. Neither list ever falls as the grade rises."""

    floor: list[float]  # the least value, if the leader makes at least that grade
    ceiling: list[float]  # the greatest value, if the leader makes at most that grade


def last_trick_grade(options: Options) -> int:
    """What the last trick adds to the grade. Unlike the others, it earns no next lead."""
    return 2 + options.capture if options.last_trick else 1


def with_pique(options: Options, points: int, ours: int, theirs: int) -> int:
    """These points in play, plus any pique that they earn a player with `ours` against `theirs`."""
    jumps = ours < PIQUE_THRESHOLD <= ours + points and may_pique(options, theirs)
    return points + PIQUE * jumps


def first_lead(options: Options, elder: int, younger: int) -> PlayScore:
    """The score at elder's first lead, given each player's points from the declarations."""
    return PlayScore(HAND_SIZE, 0, elder + with_pique(options, 1, elder, younger), younger)


def declared_points(
    elder: Ratings,
    younger: Ratings,
    start: PointsByRole,
    options: Options,
    needs: PointsByRole = (NEVER, NEVER),
) -> PointsByRole:
    """The points after these calls: a faster `scoring.declaration_awards`, for simulations."""
    points, unopposed = list(start), None
    for elders, youngers in zip(elder, younger, strict=True):
        if elders[0] == youngers[0]:
            continue
        winner = elders < youngers
        points[winner] += (youngers if winner else elders)[1]
        if points[winner] >= PIQUE_THRESHOLD and not points[not winner] and unopposed is None:
            unopposed = winner
            points[winner] += REPIQUE * (options.repique == "in-order")
        if points[winner] >= needs[winner]:
            break
    if options.repique == "shutout" and unopposed is not None and not points[not unopposed]:
        points[unopposed] += REPIQUE
    return points[0], points[1]


def after_trick(options: Options, score: PlayScore, held: bool, run: int = 1) -> PlayScore:
    """The score for the winner of this trick, or of a `run` of tricks, with the next lead counted.

    `held` says whether the leader wins it.
    """
    left, won, ours, theirs, elder = score
    if not held:
        won, ours, theirs, elder = HAND_SIZE - left - won, theirs, ours, not elder
    points = (options.capture and not held) + run - (run == left and not options.last_trick)
    ours += with_pique(options, points, ours, theirs)
    return PlayScore(left - run, won + run, ours, theirs, elder)


def _for_the_cards(won: int) -> int:
    return CAPOT if won == HAND_SIZE else CARDS * (2 * won > HAND_SIZE)


class Goal:
    """What a deal is played for. Whatever one player gains by it, the other loses."""

    def __init__(
        self,
        options: Options,
        worth: Callable[[int, int], float] = sub,
        needs: PointsByRole = (NEVER, NEVER),
        tolerance: Sequence[float] = (0,) * (HAND_SIZE + 1),
    ) -> None:
        self.options = options
        self.worth = worth  # the value to elder of a deal that ends with these points
        self.needs = needs  # the points in this deal with which each player wins the game
        self.tolerance = tolerance  # by tricks left: a difference in value too small to search for
        self.payoffs = cache(self._within_tolerance)
        self._exact = cache(self._work_out)

    def is_over(self, score: PlayScore) -> bool:
        left, _won, ours, theirs, elder = score
        return not left or ours >= self.needs[not elder] or theirs >= self.needs[elder]

    def played_out(self, score: PlayScore, tricks: int, at_once: int) -> PlayScore:
        """The final score if the leader takes so many tricks: `at_once` now, and the rest last."""
        first, leader = min(tricks, at_once), score.elder
        for ours, run in (True, first), (False, score.left - tricks), (True, tricks - first):
            if run and not self.is_over(score):
                score = after_trick(self.options, score, ours == (score.elder == leader), run)
        return score

    def points(self, end: PlayScore) -> PointsByRole:
        """The points of a deal that is over."""
        left, won, ours, theirs, elder = end
        if not left and ours < self.needs[not elder]:
            ours, theirs = ours + _for_the_cards(won), theirs + _for_the_cards(HAND_SIZE - won)
        return (ours, theirs) if elder else (theirs, ours)

    def _within_tolerance(self, score: PlayScore) -> Payoffs:
        floor, ceiling = exact = self._exact(score)
        if not 0 < max(map(sub, ceiling, floor)) <= self.tolerance[score.left]:
            return exact
        middle = [(low + high) / 2 for low, high in zip(floor, ceiling, strict=True)]
        return Payoffs(middle, middle)

    def _work_out(self, score: PlayScore) -> Payoffs:
        options, last = self.options, last_trick_grade(self.options)
        if self.is_over(score):
            worth = self.worth(*self.points(score))
            grades = 2 * score.left + last - 1 if score.left else 1
            flat = [worth if score.elder else -worth] * grades
            return Payoffs(flat, flat)
        held = self._exact(after_trick(options, score, True))
        lost = self._exact(after_trick(options, score, False))
        step = last if score.left == 1 else 2
        floors = held.floor[:1] * step + held.floor, _for_the_opponent(lost.ceiling) + [inf] * step
        ceilings = (
            [-inf] * step + held.ceiling,
            _for_the_opponent(lost.floor) + [-lost.floor[0]] * step,
        )
        return Payoffs(list(map(min, *floors)), list(map(max, *ceilings)))


def _for_the_opponent(by_grade: list[float]) -> list[float]:
    return [-worth for worth in reversed(by_grade)]
