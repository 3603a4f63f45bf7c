"""Shuffles two card sets alike, so that games with each can be compared deal by deal."""

from collections.abc import Sequence
from typing import TypeVar

from moviola.core.chance import Chance

T = TypeVar("T")

PackAlignment = tuple[int | None, ...]
"""Lines a pack up with another: the index of this pack's card at each position, or None.

None marks a position where only the other pack has a card.
"""


class AlignedShuffle:
    """A `Chance` that shuffles two aligned packs into the same order, except where they differ."""

    def __init__(self, chance: Chance, alignment: PackAlignment) -> None:
        self._chance, self._alignment = chance, alignment
        self._size = len(alignment) - alignment.count(None)

    def sample(self, population: Sequence[T], k: int) -> Sequence[T]:
        if not k == len(population) == self._size:
            return self._chance.sample(population, k)
        order = self._chance.sample(self._alignment, len(self._alignment))
        # Fill each gap with a card from the bottom, since closing it would move every later card.
        spare = (index for index in order[k:] if index is not None)
        return [population[next(spare) if index is None else index] for index in order[:k]]
