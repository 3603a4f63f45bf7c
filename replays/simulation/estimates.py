"""What many games say, and how surely. Games on one deal share their luck, so deals are counted."""

from dataclasses import dataclass
from math import ceil, log10, sqrt
from statistics import NormalDist
from typing import NamedTuple

RISK = 0.05
"""That an interval misses the truth, or that chance alone raises any flag in a table."""

_POWER = 0.8  # how often the number of games that is asked for will do

Observation = tuple[float, float]
"""One deal's part of a ratio: such as its wins, and its games."""


def threshold(questions: int = 1) -> float:
    """How many standard errors make an answer clear, when so many are sought at once."""
    return NormalDist().inv_cdf(1 - RISK / (2 * questions))


def interval(wins: float, games: float) -> tuple[float, float]:
    """Wilson's 95% interval for a rate over independent games."""
    z = threshold()
    centre = (wins + z * z / 2) / (games + z * z)
    half = z * sqrt(max(0, wins * (games - wins)) / games + z * z / 4) / (games + z * z)
    return max(centre - half, 0.0), min(centre + half, 1.0)


class Estimate(NamedTuple):
    value: float
    error: float  # standard

    @property
    def interval(self) -> tuple[float, float]:
        half = threshold() * self.error
        return self.value - half, self.value + half

    def is_clear(self, questions: int) -> bool:
        return abs(self.value) > threshold(questions) * self.error

    def games_needed(self, games: int, size: float, questions: int) -> int:
        """To make a true value of that size clear, rounded up to one figure."""
        errors = threshold(questions) + NormalDist().inv_cdf(_POWER)
        needed = ceil(games * (errors * self.error / size) ** 2)
        step: int = 10 ** int(log10(needed))
        return ceil(needed / step) * step


@dataclass(slots=True)
class Ratio:
    """One sum over another, with what it takes to know how much deals differ."""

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
    def scatter(self) -> float:
        """The sum of the squares of each deal's departure from the ratio."""
        value = self.value
        return self._parts_squared - 2 * value * self._products + value**2 * self._wholes_squared

    def estimate(self) -> Estimate:
        """One more departure, of a whole game, keeps a few deals that agree from seeming sure."""
        return Estimate(self.value, sqrt(self.scatter + 1) / self.whole)

    def rate_interval(self) -> tuple[float, float]:
        """Wilson's, over as many independent games as would say as much.

        It imagines one more deal, whose games all went one way. So if no game went the other way,
        each deal counts once.
        """
        rate, size = self.value, self.whole / self.deals
        independent = self.whole * rate * (1 - rate)
        games = self.whole * (independent + size / 4) / (self.scatter + size * size / 4)
        return interval(rate * games, games)


class Change:
    """A ratio under two conditions on the same deals, so that the luck they share cancels."""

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
