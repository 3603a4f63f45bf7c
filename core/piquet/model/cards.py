"""The 32 cards. A card is its name, such as `TH`, in memory as in files."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal

RANKS = "789TJQKA"
SUITS = "SHCD"  # colours alternate, as a hand is held
SYMBOLS = dict(zip(SUITS, "♠♥♣♦", strict=True))
COURTS = "JQK"
HAND_SIZE = 12
TALON_SIZE = 8

PACK = tuple(rank + suit for suit in SUITS for rank in reversed(RANKS))
BY_SUIT = {suit: tuple(card for card in PACK if card[1] == suit) for suit in SUITS}
HIDDEN = "??"

if TYPE_CHECKING:
    Card = str
    Rank = str
    SeenCard = str
else:  # at run time they are literals, so that msgspec rejects any other string
    Card = Literal[PACK]
    Rank = Literal[tuple(RANKS)]
    SeenCard = Literal[(*PACK, HIDDEN)]

Cards = tuple[Card, ...]

HEIGHT = {card: RANKS.index(card[0]) for card in PACK}
PIPS = {card: (7, 8, 9, 10, 10, 10, 10, 11)[HEIGHT[card]] for card in PACK}
_PLACE = {card: place for place, card in enumerate((*PACK, HIDDEN))}


def arranged(cards: Iterable[SeenCard]) -> Cards:
    """By suit, high cards first, and hidden cards last."""
    return tuple(sorted(cards, key=_PLACE.__getitem__))


def face_down(cards: Iterable[SeenCard]) -> Cards:
    return tuple(HIDDEN for _card in cards)


def known(cards: Iterable[SeenCard]) -> Cards:
    return tuple(card for card in cards if card != HIDDEN)


def without(hand: Cards, card: SeenCard) -> Cards:
    """The hand without that card. A card that the hand does not show removes a hidden one."""
    if card in hand:
        at = hand.index(card)
    elif HIDDEN in hand:
        at = hand.index(HIDDEN)
    else:  # an unknown card left a known hand, so the remaining cards are unknown too
        return (HIDDEN,) * (len(hand) - 1)
    return hand[:at] + hand[at + 1 :]


def is_blanche(hand: Cards) -> bool:
    return not any(card[0] in COURTS for card in hand)


def beats(reply: Card, led: Card) -> bool:
    return reply[1] == led[1] and HEIGHT[reply] > HEIGHT[led]


def rank_label(rank: Rank) -> str:
    return "10" if rank == "T" else rank


def label(card: SeenCard) -> str:
    return card if card == HIDDEN else rank_label(card[0]) + SYMBOLS[card[1]]


def labels(cards: Iterable[SeenCard]) -> str:
    return " ".join(map(label, cards))
