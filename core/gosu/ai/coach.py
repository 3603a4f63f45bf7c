"""What moves are worth, by the strong bot's way of looking ahead."""

from collections.abc import Mapping
from random import Random

from moviola.core.gosu.ai.search import Search, plausible
from moviola.core.gosu.model.moves import GosuMove
from moviola.core.gosu.model.state import State
from moviola.core.language import N_

BUDGET = 30_000


class GosuCoach:
    unit = N_("points of winning chance")
    mistake = 10.0  # two estimates of one position can differ by nearly this much

    def estimate(
        self, view: State, rng: Random, also: GosuMove | None = None
    ) -> Mapping[GosuMove, float]:
        if view.to_move is None:
            return {}
        search = Search(view, view.to_move, plausible(view, 7) + ([also] if also else []), rng)
        search.run(BUDGET)
        return {move: 100 * chance for move, chance in search.chances().items()}

    def exact(self, state: State) -> None:
        """Even with all cards open, Gosu is too wide to solve."""
