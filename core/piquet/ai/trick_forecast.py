"""What two whole hands will come to in the play, in a thousandth of the time of solving them.

A small network forecasts elder's tricks. Each pattern of a suit has a weight for each of 16 units,
a byte apiece, so adding four integers feeds all the units at once.
"""

from collections import defaultdict
from functools import cache, lru_cache
from math import fsum

from moviola.core.piquet.ai.learned_data import learned
from moviola.core.piquet.ai.payoffs import Goal, Pair, Stakes, first_lead
from moviola.core.piquet.ai.suit_patterns import PATTERNS, Shape, Suit, sure_tricks
from moviola.core.piquet.model.cards import HAND_SIZE
from moviola.core.piquet.rules.scoring import JUMP_AT

UNITS = 16
ONE = 16  # a weight runs from -2 to 2, and is kept as 0 to 63. A unit saturates at -1 and 1
FORECASTS = 4 * HAND_SIZE + 9  # in quarters of a trick, from a trick below none to one above all

_SATURATED = bytes(min(max(total - 7 * ONE, 0), 2 * ONE) for total in range(256))
_USUALLY_AT_ONCE = 3

Weights = dict[Suit, int]
Start = tuple[Pair, int, int]  # the points declared, the forecast, and the tricks taken at once


def forecast(shape: Shape, weights: Weights) -> int:
    a, b, c, d = shape
    units = (weights[a] + weights[b] + weights[c] + weights[d]).to_bytes(UNITS)
    quarters = (sum(units.translate(_SATURATED)) - UNITS * ONE) * 4 // ONE + FORECASTS // 2
    least = 4 * (a.sure + b.sure + c.sure + d.sure + 1)  # it has seen few freak hands
    return least if quarters < least else quarters if quarters < FORECASTS else FORECASTS - 1


@cache
def _weights() -> Weights:
    lines = learned().weights.split()
    return {suit: int(line, 16) for suit, line in zip(PATTERNS.values(), lines, strict=True)}


@cache
def _chances(forecast: int) -> list[tuple[int, float]]:
    counts = [int(count) for count in learned().tricks[forecast].split()]
    return [(tricks, count / sum(counts)) for tricks, count in enumerate(counts) if count]


class Forecaster:
    """Values a deal at its first lead, for elder."""

    def __init__(self, goal: Goal) -> None:
        self._goal, self._weights = goal, _weights()
        self.worth = cache(self._worth)
        self._ending = cache(self._work_out)

    def start(self, declared: Pair, shape: Shape) -> Start:
        """All that the worth depends on. Who scores first matters near a pique or the game."""
        (elder, younger), needs = declared, self._goal.needs
        near_pique = not younger and JUMP_AT - HAND_SIZE <= elder + 1 < JUMP_AT
        close = near_pique or needs[1] - younger <= JUMP_AT >= needs[0] - elder
        at_once = sure_tricks(shape) if close else _USUALLY_AT_ONCE
        return declared, forecast(shape, self._weights), at_once

    def endings(self, starts: dict[Start, float]) -> dict[tuple[Pair, Stakes], float]:
        """The odds of each end and of what was declared before it, given those of the starts."""
        odds: dict[tuple[Pair, Stakes], float] = defaultdict(float)
        for (declared, forecast, at_once), weight in starts.items():
            for tricks, chance in _chances(forecast):
                odds[declared, self._ending(declared, tricks, at_once)[0]] += weight * chance
        return odds

    def _worth(self, start: Start, more: int = 0) -> tuple[float, float]:
        """In stake and in margin, if elder takes so many `more` tricks than the cards warrant."""
        declared, forecast, at_once = start
        stakes, margins = [], []
        for tricks, chance in _chances(forecast):
            _end, stake, margin = self._ending(
                declared, min(max(tricks + more, 0), HAND_SIZE), at_once
            )
            stakes.append(chance * stake)
            margins.append(chance * margin)
        return fsum(stakes), fsum(margins)

    def _work_out(self, declared: Pair, tricks: int, at_once: int) -> tuple[Stakes, float, int]:
        goal, end = self._goal, Stakes(HAND_SIZE, 0, *declared)
        if not goal.is_over(end):
            end = goal.played_out(first_lead(goal.options, *declared), tricks, at_once)
        elder, younger = goal.points(end)
        return end, goal.worth(elder, younger), elder - younger


forecaster = lru_cache(maxsize=1)(Forecaster)
