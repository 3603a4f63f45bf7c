"""Whether a player can prove that they will take all the remaining tricks."""

from moviola.core.piquet.knowledge.opponent_hand import deduce
from moviola.core.piquet.model.cards import SUITS, Cards, arranged, beats
from moviola.core.piquet.model.moves import Play
from moviola.core.piquet.model.state import State


def sure_winner(view: State) -> Play | None:
    """The card to lead, if the mover's cards all win when each suit is led from the top."""
    deal, seat = view.deal, view.to_move
    if seat is None or deal.phase != "play" or deal.trick or deal.recalled:
        return None
    hand, deduced = deal.hands[seat], deduce(view, seat)
    possible = arranged([*deduced.must_hold, *deduced.may_hold])
    wins = (_suit_wins(_of_suit(hand, suit), _of_suit(possible, suit)) for suit in SUITS)
    return Play(hand[0]) if all(wins) else None


def _of_suit(cards: Cards, suit: str) -> Cards:
    return tuple(card for card in cards if card[1] == suit)


def _suit_wins(own: Cards, possible: Cards) -> bool:
    """At worst the opponent holds every possible card, and keeps the highest until last."""
    return not any(beats(possible[0], card) for card in own[: len(possible)])
