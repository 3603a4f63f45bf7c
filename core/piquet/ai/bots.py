"""Piquet's bots. Each is given only its own seat's view."""

from random import Random

from moviola.core.ai import Ai, Reason
from moviola.core.club_bot import club_bot
from moviola.core.move_ranking import MoveRanking
from moviola.core.piquet.ai.card_sampler import equivalent_cards
from moviola.core.piquet.ai.casual_bot import casual
from moviola.core.piquet.ai.coach import PiquetCoach
from moviola.core.piquet.ai.idea_text import TITLES
from moviola.core.piquet.model.moves import PiquetMove, Play
from moviola.core.piquet.model.state import State

_EFFORT = 2.0


def strong(view: State, rng: Random, effort: float = _EFFORT) -> PiquetMove:
    """The move that the coach ranks first, in its faster mode."""
    if view.deal.phase != "play":
        return _best(view, rng, effort)
    choices = equivalent_cards(view)
    if len(choices) > 1 and isinstance(move := _best(view, rng, effort), Play):
        choices = [cards for cards in choices if move.card in cards]
    # Of equivalent cards, play the highest: the opponent expects it, so it reveals least.
    return Play(choices[0][0])


def _best(view: State, rng: Random, effort: float) -> PiquetMove:
    # Take the slower mode in a partie's last deal, where cashing one winner too many can cost
    # hundreds.
    last_deal = 0 < view.last_deal <= view.deal_number
    sampler = PiquetCoach(view, hurried=not last_deal).sampler(view, rng)
    return casual(view, rng) if isinstance(sampler, Reason) else MoveRanking(sampler).pick(effort)


class _Ai:
    bots = {"casual": casual, "club": club_bot(casual, strong), "strong": strong}
    idea_titles = TITLES
    coach_for = PiquetCoach


AI: Ai[State, PiquetMove] = _Ai()
