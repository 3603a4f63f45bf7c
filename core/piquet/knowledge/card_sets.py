"""Making and reading a `CardSet`."""

from collections.abc import Iterable

from moviola.core.piquet.model.bit_sets import CardSet
from moviola.core.piquet.model.cards import BY_SUIT, PACK, Card, Cards, SeenCard

_BITS = {card: 1 << place for place, card in enumerate(PACK)}
_CARDS_BY_BYTE = [
    [tuple([suit[bit] for bit in range(8) if held >> bit & 1]) for held in range(256)]
    for suit in BY_SUIT.values()
]


def card_set(cards: Iterable[SeenCard]) -> CardSet:
    """Hidden cards are left out."""
    return CardSet(sum({_BITS.get(card, 0) for card in cards}))


NO_CARDS = card_set(())
WHOLE_PACK = card_set(PACK)
BIT = {card: card_set([card]) for card in PACK}
SUIT_BITS = {suit: card_set(cards) for suit, cards in BY_SUIT.items()}
# For each card, the higher and the lower cards of its suit.
ABOVE = {card: card_set(suit[:at]) for suit in BY_SUIT.values() for at, card in enumerate(suit)}
BELOW = {card: SUIT_BITS[card[1]] & ~ABOVE[card] & ~BIT[card] for card in PACK}
_NINE_TO_ACE = card_set(card for card in PACK if card[0] not in "78")


def has_card(cards: CardSet, card: SeenCard) -> bool:
    """False for a hidden card."""
    return bool(cards & BIT.get(card, NO_CARDS))


def has_all(cards: CardSet, wanted: CardSet) -> bool:
    return not wanted & ~cards


def cards_of(cards: CardSet) -> Cards:
    """In the order of `arranged`."""
    a, b, c, d = suits_of(cards)
    return _CARDS_BY_BYTE[0][a] + _CARDS_BY_BYTE[1][b] + _CARDS_BY_BYTE[2][c] + _CARDS_BY_BYTE[3][d]


def lowest_card(cards: CardSet) -> Card:
    """Of some cards of one suit."""
    return PACK[cards.bit_length() - 1]


def suits_of(cards: CardSet) -> bytes:
    """A byte for each suit, with a bit for each rank that is held."""
    return cards.to_bytes(4, "little")


def subsets(cards: CardSet) -> list[CardSet]:
    """Every choice of these cards, from all of them down to none."""
    bits = int(cards)
    found = [bits]
    while found[-1]:
        found.append((found[-1] - 1) & bits)
    return list(map(CardSet, found))


def runs_in(cards: CardSet) -> CardSet:
    """The cards that are the highest of three in a row."""
    return cards & cards >> 1 & cards >> 2 & _NINE_TO_ACE


def sets_in(cards: CardSet) -> tuple[int, int]:
    """The ranks from ace to ten that are held in three suits or more, and in all four, as bits."""
    a, b, c, d = cards.to_bytes(4, "little")
    return (a & b & (c | d) | c & d & (a | b)) & 0x1F, a & b & c & d & 0x1F
