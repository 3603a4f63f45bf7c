"""The casual bot: rules of thumb that use only its own hand and the cards played."""

from collections.abc import Sequence
from random import Random

from moviola.core.piquet.model.cards import HEIGHT, PACK, SUITS, Card, Cards, arranged, beats
from moviola.core.piquet.model.declarations import SET_RANKS, groups
from moviola.core.piquet.model.moves import Call, Discard, PiquetMove, Play
from moviola.core.piquet.model.options import Options
from moviola.core.piquet.model.state import Deal, State
from moviola.core.piquet.rules.checks import exchange_sizes, playable
from moviola.core.piquet.rules.decide import full_call_due

_TRICK_WORTH = (0, 0.2, 0.4, 1, 1.5, 2.5, 4, 9)  # seven to ace
_WORTH_A_DRAW = 7  # a card worth this much is kept, even if fewer cards are then drawn


def casual(view: State, rng: Random) -> PiquetMove:
    deal, seat = view.deal, view.mover
    hand = deal.hands[seat]
    if deal.phase == "exchange":
        return Discard(discard(hand, exchange_sizes(view, seat), view.options))
    if deal.phase == "calls":
        return call(view)
    return Play(natural_card(deal, seat))


def call(view: State) -> Call:
    """The full call: this bot never sinks."""
    return Call(view.kind_to_call, full_call_due(view))


def discard(hand: Cards, sizes: range, options: Options) -> Cards:
    """Keep the best suit, runs, sets and high cards, and change as much else as is allowed."""
    poorest, spare = poorest_first(hand, options)
    return arranged(poorest[: min(max(spare, sizes[0]), sizes[-1])])


def poorest_first(hand: Cards, options: Options) -> tuple[list[Card], int]:
    """The hand in the order that it would be thrown, and how many cards are not worth keeping."""
    worth = _worth_keeping(hand, options)
    spare = sum(worth[card] < _WORTH_A_DRAW for card in hand)
    return sorted(hand, key=worth.__getitem__), spare


def _worth_keeping(hand: Cards, options: Options) -> dict[Card, float]:
    worth = {card: _TRICK_WORTH[HEIGHT[card]] for card in hand}

    def favour(cards: Sequence[Card], by: float) -> None:
        for card in cards:
            worth[card] += by

    for place, suit in enumerate(groups("point", hand)):
        favour(suit, 7 if place == 0 else len(suit) / 2)
    for run in groups("sequence", hand):
        favour(run, 2 * len(run) - 4)
    for rank in SET_RANKS if options.sets else ():
        alike = [card for card in hand if card[0] == rank]
        favour(alike, (0, 0, 0.5, 3, 10)[len(alike)])
    return worth


def natural_card(deal: Deal, seat: int) -> Card:
    """The card that a club player would play without much thought."""
    hand = deal.hands[seat]
    gone = {*deal.played, *hand, *deal.discards[seat]}
    against = [card for card in PACK if card not in gone]
    suits = [held for suit in SUITS if (held := [card for card in hand if card[1] == suit])]

    def higher(card: Card) -> int:
        return sum(beats(other, card) for other in against)

    if not deal.trick:
        # Run the long suit, or drive out what stops it while the other suits are still guarded.
        return max(suits, key=lambda suit: (len(suit) - higher(suit[0]), len(suit)))[0]
    led, choices = deal.trick[0].card, playable(deal, seat)
    if choices[0][1] == led[1]:
        return ([card for card in choices if beats(card, led)] or choices)[-1]

    def spare(suit: list[Card]) -> tuple[bool, int]:
        """A suit's top card needs as many guards as there are cards above it."""
        return len(suit) != higher(suit[0]) + 1, -HEIGHT[suit[-1]]

    return max(suits, key=spare)[-1]
