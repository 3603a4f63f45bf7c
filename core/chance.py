"""The source of cuts and shuffles: a `random.Random`, or the record of an earlier game."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, Protocol, TypeVar

T = TypeVar("T")


class Chance(Protocol):
    """The only way in which the rules use randomness."""

    def sample(self, population: Sequence[T], k: int) -> Sequence[T]:
        """`k` items of the population, in random order."""


class RecordedChance:
    """A `Chance` that repeats recorded outcomes.

    If an outcome is missing or impossible, it asks `fallback`, or without one takes the population
    in the order given. An impossible record therefore gives events that differ from those recorded.
    """

    def __init__(self, outcomes: Iterable[Sequence[Any]] = (), fallback: Chance | None = None):
        self.outcomes = iter(outcomes)
        self.fallback = fallback

    def sample(self, population: Sequence[T], k: int) -> Sequence[T]:
        outcome = next(self.outcomes, None)
        if outcome is not None and len(outcome) == k and Counter(outcome) <= Counter(population):
            return outcome
        return self.fallback.sample(population, k) if self.fallback else population[:k]
