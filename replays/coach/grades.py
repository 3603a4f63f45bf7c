"""Grades a player by what their mistakes cost per decision, against the bots' own figures."""

from collections.abc import Iterable
from math import fsum, sqrt
from typing import NamedTuple

from moviola.core.ai import WIN_CHANCE
from moviola.replays.coach.mistakes import Decision

BOT_COSTS = {
    ("piquet", WIN_CHANCE): {"strong": 0.0, "casual": 0.68, "random": 1.27},
    ("piquet", "points of settlement"): {"strong": 0.0, "casual": 2.14, "random": 11.79},
    ("gosu", WIN_CHANCE): {"strong": 0.4, "casual": 2.38, "random": 9.96},
}
"""By game and by the stake's unit. `scripts/bot_costs.py` measures them."""

FEWEST_DECISIONS = 15
"""With fewer than this, one mistake would decide the grade."""


class Performance(NamedTuple):
    """One player's unforced decisions. A loss that is too small for a mistake is only noise."""

    decisions: int
    cost: float  # of all the mistakes, in the stake's unit

    @classmethod
    def of(cls, judged: Iterable[Decision], seat: int) -> "Performance":
        own = [decision for decision in judged if decision.seat == seat]
        cost = fsum(decision.stake.gain for decision in own if decision.kind == "mistake")
        return cls(len(own), round(cost, 1))

    @property
    def cost_per_decision(self) -> float:
        return self.cost / self.decisions

    def grade(self, game: str, unit: str) -> str | None:
        """The nearest bot level. Roots are compared, since a larger cost also varies more."""
        if self.decisions < FEWEST_DECISIONS:
            return None
        costs = BOT_COSTS[game, unit]
        return min(costs, key=lambda level: abs(sqrt(costs[level]) - sqrt(self.cost_per_decision)))
