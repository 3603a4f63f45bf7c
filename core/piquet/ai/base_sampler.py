"""What the samplers of discards, calls and cards share: taking samples, and giving reasons."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from functools import cache
from math import fsum, inf
from random import Random
from typing import Generic

from moviola.core.ai import NO_DIFFERENCE, Idea, Reason, Sample
from moviola.core.piquet.ai.evidence import Evidence, Result, Trial
from moviola.core.piquet.ai.move_statistics import MoveStatistics, reasons_between
from moviola.core.piquet.ai.weighted_draws import Batch, Layout, downsampled
from moviola.core.piquet.ai.win_chances import game_goal
from moviola.core.piquet.model.moves import PiquetMove
from moviola.core.piquet.model.state import State

_IDEA_LAYOUTS = 1_500  # an idea is tested on at most this many


class PiquetSampler(ABC, Generic[Layout]):
    moves: Sequence[PiquetMove]

    def __init__(self, view: State) -> None:
        self.goal = game_goal(view)
        self._view = view
        self._elder = view.mover == view.deal.elder
        self._samples: list[tuple[dict[PiquetMove, float], Batch[Layout]]] = []
        self._exhausted = False
        self._cached_statistics = cache(self._statistics_over)

    @property
    @abstractmethod
    def effort(self) -> float: ...

    @abstractmethod
    def _batch(self) -> Batch[Layout] | None:
        """The next layouts to try, or None once every layout has been tried."""

    @abstractmethod
    def _worth(self, move: PiquetMove, layout: Layout) -> tuple[float, float]:
        """The move's value to the mover: in the game's stake, and in the margin of the deal."""

    @abstractmethod
    def _statistics(self, move: PiquetMove, batch: Batch[Layout]) -> MoveStatistics: ...

    @abstractmethod
    def _idea(self, move: PiquetMove, rival: PiquetMove, layouts: Batch[Layout]) -> Idea | None:
        """The idea that accounts for what the move gains over its rival on these layouts."""

    def sample(self, moves: Sequence[PiquetMove], /) -> Sample | None:
        if (batch := self._batch()) is None:
            self._exhausted = True
            return None
        stakes, points = zip(*[self._mean(move, batch) for move in moves], strict=True)
        self._samples.append((dict(zip(moves, stakes, strict=True)), batch))
        return Sample([self.goal.even + stake for stake in stakes], points)

    def reasons(self, move: PiquetMove, rival: PiquetMove, /) -> list[Reason]:
        gaps = self._gaps(move, rival)
        if move == rival or not gaps:
            return []
        ours, theirs = (self._cached_statistics(each, tuple(gaps)) for each in (move, rival))
        reasons = reasons_between(ours, theirs, fsum(gaps.values()) >= 0, self._trials(gaps))
        if any(self._view.slack):
            reasons.append(Reason("least_scores", {}))
        return reasons if any(gaps.values()) else [NO_DIFFERENCE, *reasons]

    def idea(self, move: PiquetMove, rival: PiquetMove, /) -> Idea | None:
        gaps = self._gaps(move, rival)
        if fsum(gaps.values()) <= 0:
            return None
        return self._idea(move, rival, downsampled(self._layouts(gaps), _IDEA_LAYOUTS, Random(0)))

    def _gaps(self, move: PiquetMove, rival: PiquetMove) -> dict[int, float]:
        """What the move gained over its rival, by the index of each sample that tried both."""
        return {
            at: stakes[move] - stakes[rival]
            for at, (stakes, _batch) in enumerate(self._samples)
            if move in stakes and rival in stakes
        }

    def _trials(self, samples: Collection[int]) -> float:
        """How many layouts those samples drew. Infinite if they cover every layout."""
        return inf if self._exhausted else sum(len(self._samples[at][1]) for at in samples)

    def _layouts(self, samples: Collection[int]) -> Batch[Layout]:
        layouts: Batch[Layout] = defaultdict(float)
        for at in samples:
            for layout, weight in self._samples[at][1].items():
                layouts[layout] += weight / len(samples)
        return layouts

    def _statistics_over(self, move: PiquetMove, samples: tuple[int, ...]) -> MoveStatistics:
        return self._statistics(move, self._layouts(samples))

    def _evidence(
        self,
        move: PiquetMove,
        rival: PiquetMove,
        layouts: Batch[Layout],
        result: Callable[[PiquetMove, Layout], Result],
    ) -> Evidence[Result]:
        return Evidence(
            [
                Trial(weight, self._gain(move, rival, at), result(move, at), result(rival, at))
                for at, weight in layouts.items()
            ]
        )

    def _gain(self, move: PiquetMove, rival: PiquetMove, layout: Layout) -> float:
        return self._worth(move, layout)[0] - self._worth(rival, layout)[0]

    def _mean(self, move: PiquetMove, batch: Batch[Layout]) -> tuple[float, float]:
        stake = points = 0.0
        for layout, weight in batch.items():
            worth = self._worth(move, layout)
            stake, points = stake + weight * worth[0], points + weight * worth[1]
        return stake, points
