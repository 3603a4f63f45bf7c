"""Tells whether an idea accounts for the gap between two moves."""

from collections.abc import Callable, Sequence
from math import fsum
from typing import Generic, NamedTuple, TypeVar

from moviola.core.ai import MAIN_SHARE

Result = TypeVar("Result")


class Trial(NamedTuple, Generic[Result]):
    """What came of a move and of its rival, on one layout of the hidden cards."""

    weight: float
    gain: float  # of the move over its rival, in the stake
    ours: Result
    theirs: Result


class Evidence(Generic[Result]):
    def __init__(self, trials: Sequence[Trial[Result]]) -> None:
        self.trials = trials
        self.gap = fsum(trial.weight * trial.gain for trial in trials)

    def explained_by(self, happens: Callable[[Result, Result], object]) -> bool:
        """Whether most of the gap arises where this is true of the two results."""
        found = (each for each in self.trials if happens(each.ours, each.theirs))
        return fsum(each.weight * each.gain for each in found) >= MAIN_SHARE * self.gap

    def lead_in(self, measure: Callable[[Result], float]) -> float:
        """How much higher the measure is after the move than after its rival, on average."""
        return fsum(
            each.weight * (measure(each.ours) - measure(each.theirs)) for each in self.trials
        )
