"""The coach looks ahead as the strong bot does, for as long as it is asked to."""

from collections.abc import Sequence
from random import Random

from moviola.core.ai import CHANCE, Measure, Reason, Trial
from moviola.core.gosu.ai.trial import GosuTrial
from moviola.core.gosu.ai.wording import explain
from moviola.core.gosu.model.cards import HIDDEN
from moviola.core.gosu.model.moves import GosuMove
from moviola.core.gosu.model.state import State


class GosuCoach:
    stake = points = Measure(CHANCE, 5.0)

    def trial(
        self, view: State, rng: Random, also: GosuMove | None = None
    ) -> Trial[GosuMove] | Reason:
        seat = view.to_move or 0
        if HIDDEN in view.players[seat].hand + view.discard:
            return Reason("unknown_cards", {"seat": seat})
        return GosuTrial(view, rng, also)

    def exact(self, state: State) -> Reason:
        return Reason("too_wide", {})

    def explain(self, reason: Reason, players: Sequence[str]) -> str:
        return explain(reason, players)
