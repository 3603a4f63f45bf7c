"""Fair draws from the ways that hidden cards may lie."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate
from math import fsum
from random import Random
from typing import TypeVar

Lie = TypeVar("Lie")  # one way that the hidden cards may lie
Batch = dict[Lie, float]  # the weights add up to 1


def normalised(weights: dict[Lie, float]) -> Batch[Lie]:
    whole = fsum(weights.values())
    return {lie: weight / whole for lie, weight in weights.items()}


def batches(odds: Batch[Lie], size: int, most: int, rng: Random) -> Iterator[Batch[Lie]]:
    """All the lies at once, if there are at `most` so many; or else fair draws without end.

    A draw takes lies at even intervals of their odds. Neighbours are alike, so it is well spread.
    """
    if len(odds) <= most:
        yield odds
        return
    lies, edges = list(odds), list(accumulate(odds.values()))
    while True:
        batch: Batch[Lie] = defaultdict(float)
        offset = rng.random()
        for place in range(size):
            at = bisect(edges, (offset + place) / size, hi=len(lies) - 1)
            batch[lies[at]] += 1 / size
        yield batch


def thinned(odds: Batch[Lie], most: int, rng: Random) -> Batch[Lie]:
    return next(batches(odds, most, most, rng))
