"""Estimates a seat's winning chances with a neural network of one hidden layer.

`scripts/learn_gosu.py` trains the weights. All but the last step is integer arithmetic, so every
machine gets the same result.
"""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from math import fsum, sqrt
from operator import mul
from struct import Struct

import tomli

from moviola.core.gosu.ai.network_inputs import features
from moviola.core.gosu.model.state import State

UNIT = 4096
"""Weights are stored as integers, multiplied by this."""

_LANE = 64


class ValueNetwork:
    """Each row of weights ends with its bias."""

    def __init__(
        self, hidden: Sequence[Sequence[int]], game: Sequence[int], battle: Sequence[int]
    ) -> None:
        # For speed, each feature's weights are packed into one long integer, with a 64-bit lane for
        # each hidden unit, so one multiplication feeds all the units. An offset keeps each lane
        # positive, so that it never borrows from the next.
        *self._columns, biases = map(_side_by_side, zip(*hidden, strict=True))
        self._start = biases + _side_by_side([1 << _LANE - 1] * len(hidden))
        self._signs = self._start - biases
        self._lanes = Struct(f"<{len(hidden)}q")
        self._game, self._battle = game, battle

    def game(self, state: State, seat: int) -> float:
        """The chance of winning the game."""
        if state.winners is not None:
            return (seat in state.winners) / max(1, len(state.winners))
        return self._against_all(state, seat, self._game)

    def battle(self, state: State, seat: int) -> float:
        """The chance of winning this round's battle."""
        return self._against_all(state, seat, self._battle)

    def _against_all(self, state: State, seat: int, weights: Sequence[int]) -> float:
        """Combines the duels against each rival, by adding up the odds against the seat."""
        duels = [
            self._duel(features(state, seat, rival), weights) for rival in state.opponents(seat)
        ]
        return 1 / (1 + fsum([(1 - chance) / chance for chance in duels]))

    def _duel(self, numbers: Sequence[int], weights: Sequence[int]) -> float:
        packed = sum(map(mul, numbers, self._columns), self._start) ^ self._signs
        units = self._lanes.unpack(packed.to_bytes(self._lanes.size, "little"))
        total = sum(
            [unit * weight for unit, weight in zip(units, weights, strict=False) if unit > 0]
        )
        return squash((total + weights[-1] * UNIT) / UNIT**2)


def _side_by_side(numbers: Sequence[int]) -> int:
    return sum(number << _LANE * lane for lane, number in enumerate(numbers))


def squash(score: float) -> float:
    """Like the logistic curve, but without `exp`, whose rounding varies by platform."""
    return 0.5 + 0.5 * score / sqrt(1 + score * score)


@cache
def trained_network() -> ValueNetwork:
    return ValueNetwork(
        **tomli.loads((files(__package__) / "value_network.toml").read_text("utf-8"))
    )
