"""Finds the best of some moves from noisy samples, and says how sure it is."""

from collections.abc import Collection, Sequence
from math import fsum, hypot, inf, sqrt
from operator import mul
from typing import Generic, NamedTuple

from moviola.core.ai import M, MoveSampler

MIN_SAMPLES = 6
"""With fewer samples than this, the standard error is taken to be infinite."""

DROP_MARGIN = 2.0
"""A move is dropped once it is this many standard errors behind the leader."""

STAGES = (0.5, 3), (0.75, 2), (1.0, 2)
"""For each stage of `pick`: the share of the effort spent by its end, and how many moves stay."""


class Gap(NamedTuple):
    """How much better one move did than another, on average."""

    mean: float
    error: float  # the standard error of that mean


def gap_of(differences: Sequence[float], weights: Sequence[float]) -> Gap:
    """The weighted mean of the differences, and its standard error.

    `fsum` and `sqrt` round correctly, so every version of Python agrees to the last bit.
    """
    pairs, count = list(zip(differences, weights, strict=False)), len(differences)
    total = fsum(weights[:count])
    mean = fsum([weight * difference for difference, weight in pairs]) / total
    if count < MIN_SAMPLES:
        return Gap(mean, inf)
    residuals = [weight * (difference - mean) for difference, weight in pairs]
    return Gap(mean, sqrt(fsum([miss * miss for miss in residuals]) * count / (count - 1)) / total)


def percent_error(share: float, trials: float) -> float:
    """The standard error, in percent, of a share from 0 to 1. It is above 0 even for "never"."""
    smoothed = share + (1 - 2 * share) / (trials + 2)
    return round(100 * sqrt(abs(smoothed * (1 - smoothed)) / trials), 1)


class MoveRanking(Generic[M]):
    """Ranks moves by sampling them together, and dropping those that are clearly behind.

    `running` holds the moves that are still sampled. A dropped move never comes back.
    """

    def __init__(
        self,
        sampler: MoveSampler[M],
        patience: float = 1,
        margin: float = DROP_MARGIN,
        moves: Sequence[M] = (),
    ) -> None:
        """`patience` multiplies the number of samples taken before any move can be dropped.

        If `moves` are given, the sampler's other moves are left out.
        """
        self.sampler, self._margin = sampler, margin
        self.running = list(dict.fromkeys(moves or sampler.moves))
        self._next_check = MIN_SAMPLES * max(1, patience)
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
        return max(self.running, key=self._totals)

    def step(self) -> None:
        """Take one more sample, if there is one."""
        if (sample := self.sampler.sample(self.running)) is None:
            self.exhausted = True
            return
        self._weights.append(sample.weight)
        for move, stake, points in zip(self.running, sample.stakes, sample.points, strict=True):
            self._stakes[move].append(stake)
            self._points[move].append(points)

    def sample_enough(self) -> None:
        """Take as many samples as a standard error needs, whatever the effort."""
        while self.samples < MIN_SAMPLES and not self.exhausted:
            self.step()

    def run(self, effort: float, keep: Collection[M] = ()) -> None:
        """Sample until the sampler's total effort reaches `effort`, or one move is clearly best.

        The moves in `keep` are never dropped.
        """
        while not self.exhausted:
            self.step()
            if self.samples >= self._next_check:
                self._next_check *= 1.3
                leader = self.leader
                contenders = [move for move in self.running if not self._is_behind(move, leader)]
                self._drop_all_but([*contenders, *keep])
                if len(contenders) == 1:
                    return
            if self.sampler.effort >= effort:
                return

    def pick(self, effort: float) -> M:
        """The best move. Most of the effort goes to the few moves that could be best."""
        for share, count in STAGES:
            self.run(share * effort)
            if len(self.running) == 1:
                break
            self.narrow(count)
        return self.leader

    def narrow(self, count: int, keep: Collection[M] = ()) -> None:
        """Drop all but the best `count` moves so far, and those in `keep`."""
        self._drop_all_but([*sorted(self.running, key=self._totals, reverse=True)[:count], *keep])

    def gap(self, move: M, rival: M) -> Gap:
        """The stake that `move` gains over `rival`, in the samples that tried both."""
        return self._gap(self._stakes, move, rival)

    def error(self, move: M) -> float:
        """The standard error of the move's worth in `stakes`."""
        if move in self.running:
            return 0.0 if self.exhausted else gap_of(self._stakes[move], self._weights).error
        winner = self._beaten_by[move]
        return hypot(self.error(winner), self.gap(winner, move).error)

    def stakes(self) -> dict[M, float]:
        """What each move is worth in the stake, best first."""
        return self._worths(self._stakes)

    def points(self) -> dict[M, float]:
        """What each move is worth in points, best first."""
        return self._worths(self._points)

    def _drop_all_but(self, kept: Collection[M]) -> None:
        leader = self.leader
        self._beaten_by |= {move: leader for move in self.running if move not in kept}
        self.running = [move for move in self.running if move in kept]

    def _totals(self, move: M) -> list[float]:
        """The sort key of a move: its total stake, and then its total points to break a tie."""
        totals = (map(mul, each[move], self._weights) for each in (self._stakes, self._points))
        return [round(fsum(total), 6) for total in totals]

    def _is_behind(self, move: M, leader: M) -> bool:
        gap = self.gap(leader, move)
        return gap.mean > self._margin * gap.error + 1e-9

    def _gap(self, results: dict[M, list[float]], move: M, rival: M) -> Gap:
        pairs = zip(results[move], results[rival], strict=False)
        gap = gap_of([ours - theirs for ours, theirs in pairs], self._weights)
        is_exact = self.exhausted and move in self.running and rival in self.running
        return Gap(gap.mean, 0.0) if is_exact else gap

    def _worths(self, results: dict[M, list[float]]) -> dict[M, float]:
        """The mean result of each move, best first.

        A dropped move missed the later samples, so its own mean is not comparable. It is valued by
        its gap to the move that led when it was dropped.
        """
        running = sorted(self.running, key=self._totals, reverse=True)
        worths = {move: gap_of(results[move], self._weights).mean for move in running}
        for move, winner in reversed(self._beaten_by.items()):
            worths[move] = worths[winner] - self._gap(results, winner, move).mean
        return dict(sorted(worths.items(), key=lambda pair: -round(pair[1], 6)))
