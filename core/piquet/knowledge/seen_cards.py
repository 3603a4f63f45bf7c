"""What the cards in plain view prove: which are accounted for, and which suits a player lacks."""

from itertools import chain

from moviola.core.piquet.knowledge.card_sets import card_set
from moviola.core.piquet.model.bit_sets import CardSet
from moviola.core.piquet.model.cards import HIDDEN, SeenCard
from moviola.core.piquet.model.state import Deal


def located_cards(deal: Deal) -> CardSet:
    """Every card whose place this view of the deal shows."""
    return card_set(chain(*deal.hands, *deal.discards, deal.talon, deal.played))


def seen_by(deal: Deal, seat: int) -> CardSet:
    """The seat's own hand and discards, any of the talon that it saw, and the cards played."""
    return card_set(chain(deal.hands[seat], deal.discards[seat], deal.talon, deal.played))


def shows_void(led: SeenCard, reply: SeenCard) -> bool:
    """A reply in another suit shows a void in the suit led. A forgotten card shows nothing."""
    return HIDDEN not in (led, reply) and reply[1] != led[1]


def voids(deal: Deal, seat: int) -> set[str]:
    """The suits that a player has failed to follow."""
    replies = (trick for trick in deal.tricks if trick.leader != seat)
    return {trick.led[1] for trick in replies if shows_void(trick.led, trick.reply)}
