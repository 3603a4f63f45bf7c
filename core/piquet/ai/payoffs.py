"""What the remaining tricks are worth to a player with a given goal.

For the margin of the deal, only the grade matters (see `tricks`), unless a pique is near. For other
goals the order of the tricks may count too: who is out first, or whether a loser passes 100. So
each grade has a least and a most that it can be worth.
"""

from collections.abc import Callable, Sequence
from functools import cache
from math import inf
from operator import sub
from typing import NamedTuple

from moviola.core.piquet.knowledge.call_ratings import Ratings
from moviola.core.piquet.model.cards import HAND_SIZE
from moviola.core.piquet.model.options import Options
from moviola.core.piquet.rules.scoring import CAPOT, CARDS, JUMP_AT, PIQUE, REPIQUE, may_pique

Pair = tuple[int, int]  # elder's, then younger's

NEVER = 1_000  # more points than a deal can bring


class Stakes(NamedTuple):
    """Where the leader stands, with the point for this lead already counted."""

    left: int  # tricks, this one included
    won: int
    ours: int  # points in this deal
    theirs: int
    elder: bool = True  # whether the leader is


class Payoffs(NamedTuple):
    """By grade. Neither ever falls as the grade rises."""

    floor: list[float]  # of a leader who makes that grade or better
    ceiling: list[float]  # of one who makes no more


def last_weight(options: Options) -> int:
    """The last trick brings no further lead, so by itself it is worth less than the others."""
    return 2 + options.capture if options.last_trick else 1


def with_pique(options: Options, points: int, ours: int, theirs: int) -> int:
    """What so many points in play bring to a player who has `ours` against `theirs`."""
    jumps = ours < JUMP_AT <= ours + points and may_pique(options, theirs)
    return points + PIQUE * jumps


def first_lead(options: Options, elder: int, younger: int) -> Stakes:
    """Elder's stakes, given what each player has from the declarations."""
    return Stakes(HAND_SIZE, 0, elder + with_pique(options, 1, elder, younger), younger)


def declarations(
    elder: Ratings, younger: Ratings, start: Pair, options: Options, needs: Pair = (NEVER, NEVER)
) -> Pair:
    """The points after these calls, or once they win the game: `scoring.reckoning`, in haste."""
    points, unopposed = list(start), None
    for elders, youngers in zip(elder, younger, strict=True):
        if elders[0] == youngers[0]:
            continue
        winner = elders < youngers
        points[winner] += (youngers if winner else elders)[1]
        if points[winner] >= JUMP_AT and not points[not winner] and unopposed is None:
            unopposed = winner
            points[winner] += REPIQUE * (options.repique == "in-order")
        if points[winner] >= needs[winner]:
            break
    if options.repique == "shutout" and unopposed is not None and not points[not unopposed]:
        points[unopposed] += REPIQUE
    return points[0], points[1]


def after_trick(options: Options, stakes: Stakes, held: bool, run: int = 1) -> Stakes:
    """The stakes of whoever wins this trick, or a `run` of them, once the next lead is counted."""
    left, won, ours, theirs, elder = stakes
    if not held:
        won, ours, theirs, elder = HAND_SIZE - left - won, theirs, ours, not elder
    points = (options.capture and not held) + run - (run == left and not options.last_trick)
    ours += with_pique(options, points, ours, theirs)
    return Stakes(left - run, won + run, ours, theirs, elder)


def _for_the_cards(won: int) -> int:
    return CAPOT if won == HAND_SIZE else CARDS * (2 * won > HAND_SIZE)


class Goal:
    """What a deal is played for. Whatever one player gains by it, the other loses."""

    def __init__(
        self,
        options: Options,
        worth: Callable[[int, int], float] = sub,
        needs: Pair = (NEVER, NEVER),
        slack: Sequence[float] = (0,) * (HAND_SIZE + 1),
    ) -> None:
        self.options = options
        self.worth = worth  # to elder, of a deal that ends with these points
        self.needs = needs  # the points that end the game there and then
        self.slack = slack  # by the tricks left: a difference too small to search for
        self.payoffs = cache(self._blurred)
        self._exact = cache(self._work_out)

    def is_over(self, stakes: Stakes) -> bool:
        left, _won, ours, theirs, elder = stakes
        return not left or ours >= self.needs[not elder] or theirs >= self.needs[elder]

    def played_out(self, stakes: Stakes, tricks: int, at_once: int) -> Stakes:
        """The end, if the leader takes so many tricks: some at once, and the others last."""
        first, leader = min(tricks, at_once), stakes.elder
        for ours, run in (True, first), (False, stakes.left - tricks), (True, tricks - first):
            if run and not self.is_over(stakes):
                stakes = after_trick(self.options, stakes, ours == (stakes.elder == leader), run)
        return stakes

    def points(self, end: Stakes) -> Pair:
        """The points of a deal that is over."""
        left, won, ours, theirs, elder = end
        if not left and ours < self.needs[not elder]:
            ours, theirs = ours + _for_the_cards(won), theirs + _for_the_cards(HAND_SIZE - won)
        return (ours, theirs) if elder else (theirs, ours)

    def _blurred(self, stakes: Stakes) -> Payoffs:
        floor, ceiling = exact = self._exact(stakes)
        if not 0 < max(map(sub, ceiling, floor)) <= self.slack[stakes.left]:
            return exact
        middle = [(low + high) / 2 for low, high in zip(floor, ceiling, strict=True)]
        return Payoffs(middle, middle)

    def _work_out(self, stakes: Stakes) -> Payoffs:
        options, last = self.options, last_weight(self.options)
        if self.is_over(stakes):
            worth = self.worth(*self.points(stakes))
            grades = 2 * stakes.left + last - 1 if stakes.left else 1
            flat = [worth if stakes.elder else -worth] * grades
            return Payoffs(flat, flat)
        held = self._exact(after_trick(options, stakes, True))
        lost = self._exact(after_trick(options, stakes, False))
        step = last if stakes.left == 1 else 2
        floors = held.floor[:1] * step + held.floor, _turned(lost.ceiling) + [inf] * step
        ceilings = [-inf] * step + held.ceiling, _turned(lost.floor) + [-lost.floor[0]] * step
        return Payoffs(list(map(min, *floors)), list(map(max, *ceilings)))


def _turned(by_grade: list[float]) -> list[float]:
    return [-worth for worth in reversed(by_grade)]
