"""Piquet's bots. Each is given only its own seat's view."""

from random import Random

from moviola.core.ai import Ai, Reason
from moviola.core.move_ranking import MoveRanking
from moviola.core.piquet.ai.card_sampler import equals
from moviola.core.piquet.ai.casual_bot import casual
from moviola.core.piquet.ai.coach import PiquetCoach
from moviola.core.piquet.model.moves import PiquetMove, Play
from moviola.core.piquet.model.state import State

_EFFORT = 2.0  # twice a hint's, which must also work out its reasons


def strong(view: State, rng: Random, effort: float = _EFFORT) -> PiquetMove:
    """The move that a hurried coach likes best."""
    if view.deal.phase != "play":
        return _best(view, rng, effort)
    choices = equals(view)
    if len(choices) > 1 and isinstance(move := _best(view, rng, effort), Play):
        choices = [cards for cards in choices if move.card in cards]
    # Of equal cards the highest tells least, as the opponent already expects it to have been kept.
    return Play(choices[0][0])


def _best(view: State, rng: Random, effort: float) -> PiquetMove:
    last_deal = 0 < view.last_deal <= view.deal_number  # when one winner too many may cost hundreds
    trial = PiquetCoach(view, hurried=not last_deal).sampler(view, rng)
    return casual(view, rng) if isinstance(trial, Reason) else MoveRanking(trial).pick(effort)


class _Ai:
    bots = {"casual": casual, "strong": strong}
    coach_for = PiquetCoach


AI: Ai[State, PiquetMove] = _Ai()
