"""Gosu's coach. It uses the strong bot's sampler, with as much effort as it is given."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from moviola.core.ai import NO_DECISION, WIN_CHANCE, Idea, Measure, MoveSampler, Reason
from moviola.core.gosu.ai import idea_text
from moviola.core.gosu.ai.move_sampler import GosuSampler
from moviola.core.gosu.ai.reason_text import explain
from moviola.core.gosu.model.cards import HIDDEN
from moviola.core.gosu.model.moves import Activate, GosuMove, Invoke, Mutate, Play
from moviola.core.gosu.model.state import State
from moviola.core.gosu.rules.decide import objection


class GosuCoach:
    stake = points = Measure(WIN_CHANCE, 5.0)
    warn = staticmethod(idea_text.warning)

    def sampler(
        self, view: State, rng: Random, also: GosuMove | None = None
    ) -> MoveSampler[GosuMove] | Reason:
        return cannot_evaluate(view, also) or GosuSampler(view, rng, also)

    def exact(self, state: State) -> Reason:
        return Reason("too_wide", {})

    def explain(self, reason: Reason | Idea, players: Sequence[str]) -> str:
        if isinstance(reason, Idea):
            return idea_text.sentence(reason, players)
        return explain(reason, players)


def cannot_evaluate(view: State, move: GosuMove | None = None) -> Reason | None:
    """Why the decision, or the given move, cannot be evaluated. None if it can."""
    if (seat := view.to_move) is None:
        return NO_DECISION
    player = view.players[seat]
    options = view.question.options if view.question and view.partial else ()
    unseen = move and objection(replace(view, partial=False), move)
    if HIDDEN in player.hand or HIDDEN in options or unseen:
        return Reason("unknown_cards", {"seat": seat})
    concerned = [move.card] if isinstance(move, Play | Mutate) else []
    if isinstance(move, Activate | Invoke | Mutate):
        concerned.append(player.army[move.place].card.name)
    for card in concerned:
        if view.cards.named[card].is_by_hand:
            return Reason("by_hand", {"card": card})
    return None
