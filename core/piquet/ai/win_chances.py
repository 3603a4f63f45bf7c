"""What a score is worth with so many deals to come: the chance of winning, or the settlement.

Deals of self-play are scored again under the table's own options, and strung together at random
into *futures*. A score is worth the mean of what those futures would make of it.
"""

from bisect import bisect_left
from functools import cache, lru_cache
from itertools import accumulate, chain, groupby, product
from random import Random

from moviola.core.piquet.ai.learned_data import learned, style
from moviola.core.piquet.ai.payoffs import NEVER, Goal, Pair, after_trick, declarations, first_lead
from moviola.core.piquet.knowledge.call_ratings import rater
from moviola.core.piquet.model.bit_sets import CardSet
from moviola.core.piquet.model.cards import HAND_SIZE
from moviola.core.piquet.model.options import Options
from moviola.core.piquet.model.state import State
from moviola.core.piquet.rules.scoring import PARTIE, RUBICON

WIN = 50  # and a loss is -50: a chance of winning, less the 50 of an even game
EXTRA_DEALS = 2  # of a level partie

_FUTURES = 1_200
_DEALS_IN_ALL = 30_000  # a very long game has fewer futures
_SLOW_SCORING = 15  # points a deal, at which nearly every future has reached the target
_STEP = 8  # the futures are tried from every eighth score, and the rest interpolated
_SLACK = {True: 0.3, False: 1.5}  # for each trick to come: in a game to a target, and in a partie
_EXACT = 6  # the last tricks of a partie have no slack, as each point of them is paid for

Scored = tuple[Pair, Pair]  # elder's and younger's: what was declared, and what came after


def settlement(ours: int, theirs: int) -> int:
    if ours > theirs:
        return PARTIE + ours + (theirs if theirs < RUBICON else -theirs)
    return 0 if ours == theirs else -PARTIE - theirs - (ours if ours < RUBICON else -ours)


def rescored(line: str, options: Options) -> Scored:
    elder, younger, tricks = line.split()
    rate = rater(options)
    elders, youngers = (rate(CardSet(int(hand, 16))) for hand in (elder, younger))
    declared = declarations(elders, youngers, (0, 0), options)
    stakes = first_lead(options, *declared)
    for winner, run in groupby(f"{int(tricks, 16):012b}"):
        stakes = after_trick(options, stakes, (winner == "1") == stakes.elder, len(list(run)))
    points = Goal(options).points(stakes)
    return (declared[0], points[0] - declared[0]), (declared[1], points[1] - declared[1])


class Futures:
    """Seen by the player who is elder in the next deal."""

    def __init__(self, options: Options) -> None:
        self._target = options.target
        self.deals = max(options.deals, EXTRA_DEALS)
        if options.target:
            enough = options.target // _SLOW_SCORING + EXTRA_DEALS
            self.deals = min(enough, self.deals) if options.deals else enough
        lines = learned().deals[style(options.sets)].splitlines()
        played, rng = [rescored(line, options) for line in lines], Random(0)
        # Each player's running total, after the declarations and at the end of every deal.
        self._totals: tuple[list[list[int]], list[list[int]]] = [], []
        for _ in range(min(_FUTURES, _DEALS_IN_ALL // self.deals) // 2):
            drawn = rng.choices(played, k=self.deals + 1)
            # Each has a twin with its deals swapped in pairs, so that luck favours neither player.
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
        # Whoever is out first wins, and failing that whoever has more.
        first, second = self._out(0, self._target - ours), self._out(1, self._target - theirs)
        leads = [
            late - soon if soon < 2 * deals or late < 2 * deals else ours + a - theirs - b
            for soon, late, (a, b) in zip(first, second, gains, strict=True)
        ]
        return WIN * sum([1 if lead > 0 else -1 for lead in leads if lead]) / len(leads)

    def _time_to_score(self, player: int, points: int) -> list[int]:
        return [bisect_left(totals, points) for totals in self._totals[player]]

    def _gains_in(self, deals: int) -> list[Pair]:
        return [(a[2 * deals - 1], b[2 * deals - 1]) for a, b in zip(*self._totals, strict=True)]


futures = lru_cache(maxsize=4)(Futures)


class Prospects(Goal):
    """The stake of the game, as it hangs on one deal."""

    def __init__(self, options: Options, banked: Pair, to_come: int, extended: bool) -> None:
        target = options.target
        needs = (target - banked[0], target - banked[1]) if target else (NEVER, NEVER)
        exact = 0 if to_come else _EXACT
        slack = [_SLACK[bool(target)] * max(0, left - exact) for left in range(HAND_SIZE + 1)]
        super().__init__(options, cache(self._worth), needs, slack)
        self.banked = banked  # the scores before this deal
        self.even = WIN if target else 0  # what people call a worth of 0
        self._to_come, self._extended = to_come, extended

    def result(self, elder: int, younger: int) -> int | None:
        """Elder's, if the game ends with these points."""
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
        return -futures(self.options).worth(*scores, self._to_come or EXTRA_DEALS)


_prospects = lru_cache(maxsize=2)(Prospects)


def prospects(state: State) -> Prospects:
    deal = state.deal
    elder, younger = (state.scores[seat] - deal.points[seat] for seat in (deal.elder, deal.younger))
    to_come = max(0, state.last_deal - state.deal_number) if state.options.deals else NEVER
    return _prospects(state.options, (elder, younger), to_come, state.extended)
