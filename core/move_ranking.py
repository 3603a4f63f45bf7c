"""Finds the best of some moves from noisy samples, and says how sure it is."""

from collections.abc import Collection, Sequence
from math import fsum, inf, sqrt
from operator import mul
from typing import Generic, NamedTuple

from moviola.core.ai import M, MoveSampler

FEWEST = 6
"""So many samples are needed before their spread means anything."""

CLEAR = 2.0
"""A move leaves the race once it is behind by so many standard errors."""

HEATS = (0.5, 3), (0.75, 2), (1.0, 2)
"""When so much of the effort is spent, so many moves go on."""


class Gap(NamedTuple):
    mean: float
    error: float  # the standard error of that mean


def gap_of(differences: Sequence[float], weights: Sequence[float]) -> Gap:
    """`fsum` and `sqrt` round correctly, so every version of Python agrees to the last bit."""
    pairs, count = list(zip(differences, weights, strict=False)), len(differences)
    total = fsum(weights[:count])
    mean = fsum([weight * difference for difference, weight in pairs]) / total
    if count < FEWEST:
        return Gap(mean, inf)
    misses = [weight * (difference - mean) for difference, weight in pairs]
    return Gap(mean, sqrt(fsum([miss * miss for miss in misses]) * count / (count - 1)) / total)


class MoveRanking(Generic[M]):
    """All the moves that are still running meet each sample. One that drops out stays out."""

    def __init__(self, sampler: MoveSampler[M], patience: float = 1) -> None:
        """With more patience, it takes more samples before any move can drop out."""
        self.sampler = sampler
        self.running = list(dict.fromkeys(sampler.moves))
        self._next_look = FEWEST * max(1, patience)
        self.exhausted = False
        self._stakes: dict[M, list[float]] = {move: [] for move in self.running}
        self._points: dict[M, list[float]] = {move: [] for move in self.running}
        self._weights: list[float] = []
        self._beaten_by: dict[M, M] = {}

    @property
    def samples(self) -> int:
        return len(self._weights)

    @property
    def leader(self) -> M:
        return max(self.running, key=self._standing)

    def step(self) -> None:
        """Take one more sample, if there is one."""
        if (sample := self.sampler.sample(self.running)) is None:
            self.exhausted = True
            return
        self._weights.append(sample.weight)
        for move, stake, points in zip(self.running, sample.stakes, sample.points, strict=True):
            self._stakes[move].append(stake)
            self._points[move].append(points)

    def run(self, effort: float, keep: Collection[M] = ()) -> None:
        """Sample until the trial has had that much effort in all, or one move is clearly best."""
        while not self.exhausted:
            self.step()
            if self.samples >= self._next_look:
                self._next_look *= 1.3
                leader = self.leader
                near = [move for move in self.running if not self._is_behind(move, leader)]
                self._drop_all_but([*near, *keep])
                if len(near) == 1:
                    return
            if self.sampler.effort >= effort:
                return

    def pick(self, effort: float) -> M:
        """The best move, with most of the effort spent on the few that may be."""
        for share, places in HEATS:
            self.run(share * effort)
            if len(self.running) == 1:
                break
            self.narrow(places)
        return self.leader

    def narrow(self, places: int, keep: Collection[M] = ()) -> None:
        """Give up on all but the best moves so far."""
        self._drop_all_but(
            [*sorted(self.running, key=self._standing, reverse=True)[:places], *keep]
        )

    def gap(self, move: M, rival: M) -> Gap:
        """What the move gains in stake, over the samples that both have met."""
        return self._gap(self._stakes, move, rival)

    def stakes(self) -> dict[M, float]:
        """What each move is worth, best first."""
        return self._worths(self._stakes)

    def points(self) -> dict[M, float]:
        return self._worths(self._points)

    def _drop_all_but(self, kept: Collection[M]) -> None:
        leader = self.leader
        self._beaten_by |= {move: leader for move in self.running if move not in kept}
        self.running = [move for move in self.running if move in kept]

    def _standing(self, move: M) -> list[float]:
        """When the stake is settled either way, points are still worth having."""
        totals = (map(mul, each[move], self._weights) for each in (self._stakes, self._points))
        return [round(fsum(total), 6) for total in totals]

    def _is_behind(self, move: M, leader: M) -> bool:
        gap = self.gap(leader, move)
        return gap.mean > CLEAR * gap.error + 1e-9

    def _gap(self, results: dict[M, list[float]], move: M, rival: M) -> Gap:
        pairs = zip(results[move], results[rival], strict=False)
        gap = gap_of([ours - theirs for ours, theirs in pairs], self._weights)
        whole = self.exhausted and move in self.running and rival in self.running
        return Gap(gap.mean, 0.0) if whole else gap

    def _worths(self, results: dict[M, list[float]]) -> dict[M, float]:
        """A move that dropped out missed some luck, so it is placed by its gap to its victor."""
        running = sorted(self.running, key=self._standing, reverse=True)
        worths = {move: gap_of(results[move], self._weights).mean for move in running}
        for move, victor in reversed(self._beaten_by.items()):
            worths[move] = worths[victor] - self._gap(results, victor, move).mean
        return dict(sorted(worths.items(), key=lambda pair: -round(pair[1], 6)))
