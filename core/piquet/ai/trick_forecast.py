"""Estimates the result of the play from two whole hands, a thousand times faster than solving.

A small neural network forecasts elder's tricks. Each suit pattern has a one-byte weight for each of
16 units, packed into one integer, so adding four integers computes every unit.
"""

from collections import defaultdict
from functools import cache, lru_cache
from math import fsum

from moviola.core.piquet.ai.learned_data import learned
from moviola.core.piquet.ai.payoffs import Goal, PlayScore, PointsByRole, first_lead
from moviola.core.piquet.ai.suit_patterns import PATTERNS, Patterns, SuitPattern, sure_tricks
from moviola.core.piquet.model.cards import HAND_SIZE
from moviola.core.piquet.rules.scoring import PIQUE_THRESHOLD

UNITS = 16
# the fixed-point 1. A weight of -2 to 2 is stored as 0 to 63, and a unit is clipped to -1 to 1
ONE = 16
FORECASTS = 4 * HAND_SIZE + 9  # forecasts are in quarters of a trick, from -1 to 13 tricks

_SATURATED = bytes(min(max(total - 7 * ONE, 0), 2 * ONE) for total in range(256))
_USUALLY_AT_ONCE = 3

Weights = dict[SuitPattern, int]
# The points declared, the forecast, and the tricks taken at once.
PlayStart = tuple[PointsByRole, int, int]


def forecast(patterns: Patterns, weights: Weights) -> int:
    a, b, c, d = patterns
    units = (weights[a] + weights[b] + weights[c] + weights[d]).to_bytes(UNITS)
    quarters = (sum(units.translate(_SATURATED)) - UNITS * ONE) * 4 // ONE + FORECASTS // 2
    # never below the sure tricks: training had few extreme hands
    least = 4 * (a.sure + b.sure + c.sure + d.sure + 1)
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

    def start(self, declared: PointsByRole, patterns: Patterns) -> PlayStart:
        """The inputs of `worth`.

        Tricks taken at once matter only near a pique or the end of the game.
        """
        (elder, younger), needs = declared, self._goal.needs
        near_pique = not younger and PIQUE_THRESHOLD - HAND_SIZE <= elder + 1 < PIQUE_THRESHOLD
        close = near_pique or needs[1] - younger <= PIQUE_THRESHOLD >= needs[0] - elder
        at_once = sure_tricks(patterns) if close else _USUALLY_AT_ONCE
        return declared, forecast(patterns, self._weights), at_once

    def endings(
        self, starts: dict[PlayStart, float]
    ) -> dict[tuple[PointsByRole, PlayScore], float]:
        """The odds of each pair of declared points and final score, from those of the starts."""
        odds: dict[tuple[PointsByRole, PlayScore], float] = defaultdict(float)
        for (declared, forecast, at_once), weight in starts.items():
            for tricks, chance in _chances(forecast):
                odds[declared, self._ending(declared, tricks, at_once)[0]] += weight * chance
        return odds

    def _worth(self, start: PlayStart, more: int = 0) -> tuple[float, float]:
        """Elder's stake and margin of points, if elder takes `more` tricks than forecast."""
        declared, forecast, at_once = start
        stakes, margins = [], []
        for tricks, chance in _chances(forecast):
            _end, stake, margin = self._ending(
                declared, min(max(tricks + more, 0), HAND_SIZE), at_once
            )
            stakes.append(chance * stake)
            margins.append(chance * margin)
        return fsum(stakes), fsum(margins)

    def _work_out(
        self, declared: PointsByRole, tricks: int, at_once: int
    ) -> tuple[PlayScore, float, int]:
        goal, end = self._goal, PlayScore(HAND_SIZE, 0, *declared)
        if not goal.is_over(end):
            end = goal.played_out(first_lead(goal.options, *declared), tricks, at_once)
        elder, younger = goal.points(end)
        return end, goal.worth(elder, younger), elder - younger


forecaster = lru_cache(maxsize=1)(Forecaster)
