"""What a game score is worth with deals still to come: the chance of winning, or the settlement.

Stored deals of self-play are scored again under the table's options, and joined at random into
simulated games. A score is worth its mean result over those games.
"""

from bisect import bisect_left
from functools import cache, lru_cache
from itertools import accumulate, chain, groupby, product
from random import Random

from moviola.core.piquet.ai.learned_data import deals_key, learned
from moviola.core.piquet.ai.payoffs import (
    NEVER,
    Goal,
    PointsByRole,
    after_trick,
    declared_points,
    first_lead,
)
from moviola.core.piquet.knowledge.call_ratings import rater
from moviola.core.piquet.model.bit_sets import CardSet
from moviola.core.piquet.model.cards import HAND_SIZE
from moviola.core.piquet.model.options import Options
from moviola.core.piquet.model.state import State
from moviola.core.piquet.rules.scoring import PARTIE, RUBICON

WIN = 50  # a win is worth 50 and a loss -50, so a worth is the percent chance of winning minus 50
EXTRA_DEALS = 2  # played when a partie ends level

_GAMES = 1_200
_DEALS_IN_ALL = 30_000  # so fewer games are simulated when each is very long
_SLOW_SCORING = 15  # nearly every simulated game scores at least this many points a deal
_STEP = 8  # every eighth score is simulated, and the others are interpolated
# Error allowed per remaining trick: with a target, and without.
_TOLERANCE = {True: 0.3, False: 1.5}
_EXACT_TRICKS = 6  # a partie's last tricks allow no error, as every point changes the settlement

# For elder and younger: points declared, and points in play.
DealPoints = tuple[PointsByRole, PointsByRole]


def settlement(ours: int, theirs: int) -> int:
    """What we receive at the end of a partie; negative if we pay."""
    if ours > theirs:
        return PARTIE + ours + (theirs if theirs < RUBICON else -theirs)
    return 0 if ours == theirs else -PARTIE - theirs - (ours if ours < RUBICON else -ours)


def rescored(line: str, options: Options) -> DealPoints:
    """The points of a stored deal under these options."""
    elder, younger, tricks = line.split()
    rate = rater(options)
    elders, youngers = (rate(CardSet(int(hand, 16))) for hand in (elder, younger))
    declared = declared_points(elders, youngers, (0, 0), options)
    score = first_lead(options, *declared)
    for winner, run in groupby(f"{int(tricks, 16):012b}"):
        score = after_trick(options, score, (winner == "1") == score.elder, len(list(run)))
    points = Goal(options).points(score)
    return (declared[0], points[0] - declared[0]), (declared[1], points[1] - declared[1])


class SimulatedGames:
    """Random continuations of a game, seen by the player who is elder in the next deal."""

    def __init__(self, options: Options) -> None:
        self._target = options.target
        self.deals = max(options.deals, EXTRA_DEALS)
        if options.target:
            enough = options.target // _SLOW_SCORING + EXTRA_DEALS
            self.deals = min(enough, self.deals) if options.deals else enough
        lines = learned().deals[deals_key(options.sets)].splitlines()
        played, rng = [rescored(line, options) for line in lines], Random(0)
        # Each player's running total, after the declarations and at the end of every deal.
        self._totals: tuple[list[list[int]], list[list[int]]] = [], []
        for _ in range(min(_GAMES, _DEALS_IN_ALL // self.deals) // 2):
            drawn = rng.choices(played, k=self.deals + 1)
            # Play each game again with its deals swapped in pairs, so luck favours neither player.
            for swap, (player, totals) in product((0, 1), enumerate(self._totals)):
                gains = [drawn[at ^ swap][(at + player) % 2] for at in range(self.deals)]
                totals.append(list(accumulate(chain.from_iterable(gains))))
        self._tried = cache(self._try)
        self._out = cache(self._time_to_score)
        self._gains = cache(self._gains_in)

    def worth(self, ours: int, theirs: int, deals: int) -> float:
        top, deals = (self._target or RUBICON) - 1, min(deals, self.deals)
        down, across = (top - ours) % _STEP, (top - theirs) % _STEP
        ours, theirs = ours + down, theirs + across

        def along(ours: int) -> float:
            near, far = self._tried(ours, theirs, deals), self._tried(ours, theirs - _STEP, deals)
            return near + (far - near) * across / _STEP

        near, far = along(ours), along(ours - _STEP)
        return near + (far - near) * down / _STEP

    def _try(self, ours: int, theirs: int, deals: int) -> float:
        gains = self._gains(deals)
        if not self._target:
            return sum([settlement(ours + a, theirs + b) for a, b in gains]) / len(gains)
        # Whoever reaches the target first wins. If nobody does, the higher score wins.
        first, second = self._out(0, self._target - ours), self._out(1, self._target - theirs)
        leads = [
            late - soon if soon < 2 * deals or late < 2 * deals else ours + a - theirs - b
            for soon, late, (a, b) in zip(first, second, gains, strict=True)
        ]
        return WIN * sum([1 if lead > 0 else -1 for lead in leads if lead]) / len(leads)

    def _time_to_score(self, player: int, points: int) -> list[int]:
        return [bisect_left(totals, points) for totals in self._totals[player]]

    def _gains_in(self, deals: int) -> list[PointsByRole]:
        return [(a[2 * deals - 1], b[2 * deals - 1]) for a, b in zip(*self._totals, strict=True)]


simulated_games = lru_cache(maxsize=4)(SimulatedGames)


class GameGoal(Goal):
    """The goal of winning the game, or the best settlement, as a function of this deal's points."""

    def __init__(
        self, options: Options, banked: PointsByRole, to_come: int, extended: bool
    ) -> None:
        target = options.target
        needs = (target - banked[0], target - banked[1]) if target else (NEVER, NEVER)
        exact = 0 if to_come else _EXACT_TRICKS
        tolerance = [
            _TOLERANCE[bool(target)] * max(0, left - exact) for left in range(HAND_SIZE + 1)
        ]
        super().__init__(options, cache(self._worth), needs, tolerance)
        self.banked = banked  # the scores before this deal
        self.even = WIN if target else 0  # added to a worth for display, to make it a percentage
        self._to_come, self._extended = to_come, extended

    def result(self, elder: int, younger: int) -> int | None:
        """The result for elder if these points end the game, and otherwise None."""
        if elder >= self.needs[0] or younger >= self.needs[1]:
            return -WIN if younger >= self.needs[1] else WIN
        paid = settlement(self.banked[0] + elder, self.banked[1] + younger)
        if self._to_come or not (paid or self._extended):
            return None
        return max(-WIN, min(paid, WIN)) if self.options.target else paid

    def _worth(self, elder: int, younger: int) -> float:
        if (result := self.result(elder, younger)) is not None:
            return result
        scores = self.banked[1] + younger, self.banked[0] + elder
        return -simulated_games(self.options).worth(*scores, self._to_come or EXTRA_DEALS)


_cached_goal = lru_cache(maxsize=2)(GameGoal)


def settles_partie(state: State) -> bool:
    """Whether this is the last deal of a game that has a rubicon."""
    return not state.options.target and 0 < state.last_deal <= state.deal_number


def game_goal(state: State) -> GameGoal:
    deal = state.deal
    elder, younger = (state.scores[seat] - deal.points[seat] for seat in (deal.elder, deal.younger))
    to_come = max(0, state.last_deal - state.deal_number) if state.options.deals else NEVER
    return _cached_goal(state.options, (elder, younger), to_come, state.extended)
