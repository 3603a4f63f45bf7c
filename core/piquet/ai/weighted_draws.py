"""Draws samples from weighted layouts of the hidden cards."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate
from math import fsum
from random import Random
from typing import TypeVar

Layout = TypeVar("Layout")  # one way that the hidden cards may lie
Batch = dict[Layout, float]  # the weights add up to 1


def normalised(weights: dict[Layout, float]) -> Batch[Layout]:
    whole = fsum(weights.values())
    return {layout: weight / whole for layout, weight in weights.items()}


def batches(odds: Batch[Layout], size: int, most: int, rng: Random) -> Iterator[Batch[Layout]]:
    """One batch of every layout if there are at `most` so many, and otherwise endless samples.

    A sample takes layouts at even steps through their cumulative odds. Neighbouring layouts are
    similar, so this spreads it well.
    """
    if len(odds) <= most:
        yield odds
        return
    layouts, edges = list(odds), list(accumulate(odds.values()))
    while True:
        batch: Batch[Layout] = defaultdict(float)
        offset = rng.random()
        for place in range(size):
            at = bisect(edges, (offset + place) / size, hi=len(layouts) - 1)
            batch[layouts[at]] += 1 / size
        yield batch


def downsampled(odds: Batch[Layout], most: int, rng: Random) -> Batch[Layout]:
    return next(batches(odds, most, most, rng))
