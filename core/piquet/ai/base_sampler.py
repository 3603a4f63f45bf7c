"""What the trials of a discard, a call and a card share: samples, and reasons drawn from them."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from math import fsum
from typing import Generic

from moviola.core.ai import LEVEL, Reason, Sample
from moviola.core.piquet.ai.move_statistics import Tally, contrast
from moviola.core.piquet.ai.weighted_draws import Batch, Lie
from moviola.core.piquet.ai.win_chances import prospects
from moviola.core.piquet.model.moves import PiquetMove
from moviola.core.piquet.model.state import State


class PiquetTrial(ABC, Generic[Lie]):
    moves: Sequence[PiquetMove]

    def __init__(self, view: State) -> None:
        self.goal = prospects(view)
        self._view = view
        self._elder = view.mover == view.deal.elder
        self._samples: list[tuple[dict[PiquetMove, float], Batch[Lie]]] = []
        self._tallied = cache(self._tally_over)

    @property
    @abstractmethod
    def effort(self) -> float: ...

    @abstractmethod
    def _batch(self) -> Batch[Lie] | None:
        """None once every lie has had its weight."""

    @abstractmethod
    def _worth(self, move: PiquetMove, lie: Lie) -> tuple[float, float]:
        """To the mover: in stake, and in the margin of the deal."""

    @abstractmethod
    def _tally(self, move: PiquetMove, batch: Batch[Lie]) -> Tally: ...

    def sample(self, moves: Sequence[PiquetMove], /) -> Sample | None:
        if (batch := self._batch()) is None:
            return None
        stakes, points = zip(*[self._mean(move, batch) for move in moves], strict=True)
        self._samples.append((dict(zip(moves, stakes, strict=True)), batch))
        return Sample([self.goal.even + stake for stake in stakes], points)

    def reasons(self, move: PiquetMove, rival: PiquetMove, /) -> list[Reason]:
        gaps = {
            at: stakes[move] - stakes[rival]
            for at, (stakes, _batch) in enumerate(self._samples)
            if move in stakes and rival in stakes
        }
        if move == rival or not gaps:
            return []
        ours, theirs = (self._tallied(each, tuple(gaps)) for each in (move, rival))
        reasons = contrast(ours, theirs, better=fsum(gaps.values()) >= 0)
        if any(self._view.slack):
            reasons.append(Reason("least_scores", {}))
        return reasons if any(gaps.values()) else [LEVEL, *reasons]

    def _tally_over(self, move: PiquetMove, samples: tuple[int, ...]) -> Tally:
        lies: Batch[Lie] = defaultdict(float)
        for at in samples:
            for lie, weight in self._samples[at][1].items():
                lies[lie] += weight / len(samples)
        return self._tally(move, lies)

    def _mean(self, move: PiquetMove, batch: Batch[Lie]) -> tuple[float, float]:
        stake = points = 0.0
        for lie, weight in batch.items():
            worth = self._worth(move, lie)
            stake, points = stake + weight * worth[0], points + weight * worth[1]
        return stake, points
