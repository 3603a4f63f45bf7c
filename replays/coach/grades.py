"""Grades a player by what their mistakes cost per decision, against the bots' own figures."""

from collections.abc import Iterable
from math import fsum, sqrt
from typing import NamedTuple

from moviola.core.ai import WIN_CHANCE
from moviola.replays.coach.mistakes import Decision
from moviola.replays.model.replay import Replay

BOT_COSTS = {
    "piquet": {"strong": 0.0, "club": 0.46, "casual": 0.68, "random": 1.37},
    "short piquet": {"strong": 0.0, "club": 0.63, "casual": 0.94, "random": 4.22},
    "piquet partie": {"strong": 0.0, "club": 0.45, "casual": 2.14, "random": 11.48},
    "gosu": {"strong": 0.13, "club": 1.11, "casual": 2.38, "random": 9.69},
}
"""Per decision, by `kind_of_game`. `scripts/bot_costs.py` measures them."""

FEWEST_DECISIONS = 15
"""With fewer than this, one mistake would decide the grade."""


def kind_of_game(replay: Replay) -> str:
    """A mistake costs more in a short game, and is measured in another unit in a partie."""
    game = replay.game
    if game.short_game and replay.header.options == game.short_game.options:
        return f"short {game.name}"
    is_played_to_win = game.ai.coach_for(replay.timeline.state).stake.unit == WIN_CHANCE
    return game.name if is_played_to_win else f"{game.name} partie"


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

    def grade(self, kind: str) -> str | None:
        """The nearest bot level. Roots are compared, since a larger cost also varies more."""
        if self.decisions < FEWEST_DECISIONS:
            return None
        costs = BOT_COSTS[kind]
        return min(costs, key=lambda level: abs(sqrt(costs[level]) - sqrt(self.cost_per_decision)))
