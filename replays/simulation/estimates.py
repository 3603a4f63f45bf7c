"""Estimates and confidence intervals from many games.

Games on the same deal share their luck, so the deal is the unit of sampling.
"""

from dataclasses import dataclass
from math import ceil, log10, sqrt
from statistics import NormalDist
from typing import NamedTuple

RISK = 0.05
"""The accepted chance that an interval misses the truth, or that luck flags any row of a table."""

_POWER = 0.8  # the statistical power that `games_needed` aims for

Observation = tuple[float, float]
"""What one deal adds to a ratio's numerator and denominator, such as its wins and its games."""


def threshold(questions: int = 1) -> float:
    """How many standard errors make a result significant, among this many tests (Bonferroni)."""
    return NormalDist().inv_cdf(1 - RISK / (2 * questions))


def interval(wins: float, games: float) -> tuple[float, float]:
    """Wilson's 95% interval for a rate over independent games."""
    z = threshold()
    centre = (wins + z * z / 2) / (games + z * z)
    half = z * sqrt(max(0, wins * (games - wins)) / games + z * z / 4) / (games + z * z)
    return max(centre - half, 0.0), min(centre + half, 1.0)


class Estimate(NamedTuple):
    value: float
    error: float  # the standard error

    @property
    def interval(self) -> tuple[float, float]:
        half = threshold() * self.error
        return self.value - half, self.value + half

    def is_clear(self, questions: int) -> bool:
        return abs(self.value) > threshold(questions) * self.error

    def games_needed(self, games: int, size: float, questions: int) -> int:
        """The games needed to detect an effect of `size`, rounded up to one leading digit."""
        errors = threshold(questions) + NormalDist().inv_cdf(_POWER)
        needed = ceil(games * (errors * self.error / size) ** 2)
        step: int = 10 ** int(log10(needed))
        return ceil(needed / step) * step


@dataclass(slots=True)
class Ratio:
    """A ratio of two sums over deals, with the running totals needed for its standard error."""

    part: float = 0
    whole: float = 0
    deals: int = 0
    _parts_squared: float = 0
    _products: float = 0
    _wholes_squared: float = 0

    def add(self, part: float, whole: float) -> None:
        self.part += part
        self.whole += whole
        self.deals += 1
        self._parts_squared += part * part
        self._products += part * whole
        self._wholes_squared += whole * whole

    @property
    def value(self) -> float:
        return self.part / self.whole

    @property
    def squared_residuals(self) -> float:
        """The sum of the deals' squared residuals from the ratio."""
        value = self.value
        return self._parts_squared - 2 * value * self._products + value**2 * self._wholes_squared

    def estimate(self) -> Estimate:
        """Adds a residual of one whole game, so that a few deals that agree do not seem certain."""
        return Estimate(self.value, sqrt(self.squared_residuals + 1) / self.whole)

    def rate_interval(self) -> tuple[float, float]:
        """Wilson's interval, for the number of independent games that these deals are worth.

        It adds one imaginary deal whose games all went the same way. So if every real game had the
        same result, each deal counts as one game.
        """
        rate, size = self.value, self.whole / self.deals
        independent = self.whole * rate * (1 - rate)
        games = self.whole * (independent + size / 4) / (self.squared_residuals + size * size / 4)
        return interval(rate * games, games)


class Change:
    """The difference in a ratio between two runs on the same deals, whose shared luck cancels."""

    def __init__(self) -> None:
        self.new, self.old = Ratio(), Ratio()
        self._products = [0.0] * 4

    def add(self, new: Observation, old: Observation) -> None:
        self.new.add(*new)
        self.old.add(*old)
        for at, product in enumerate([ours * theirs for ours in new for theirs in old]):
            self._products[at] += product

    def estimate(self) -> Estimate:
        new, old = self.new, self.old
        parts, part_whole, whole_part, wholes = self._products
        shared = parts - old.value * part_whole - new.value * (whole_part - old.value * wholes)
        variance = new.estimate().error ** 2 + old.estimate().error ** 2
        return Estimate(new.value - old.value, sqrt(variance - 2 * shared / new.whole / old.whole))
