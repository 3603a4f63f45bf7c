"""Cards as the bits of an integer, for searches that look at thousands of hands."""

from collections.abc import Iterable
from functools import cache, lru_cache

from moviola.core.piquet.model.cards import PACK, SUITS, Card, Cards
from moviola.core.piquet.model.declarations import Kind, Strength, best, scoring, strength, worth
from moviola.core.piquet.model.options import Options

Holding = int  # a byte for each suit, with the ace in its lowest bit
Rating = tuple[Strength, int]  # of a full call: how strong it is, and what it scores if it wins
Ratings = tuple[Rating, ...]  # in the order of the calls

BIT = {card: 1 << place for place, card in enumerate(PACK)}
SUIT_BITS = {suit: 0xFF << 8 * place for place, suit in enumerate(SUITS)}
WHOLE_PACK = sum(SUIT_BITS.values())

_NAMES = [
    [tuple([PACK[top + bit] for bit in range(8) if held >> bit & 1]) for held in range(256)]
    for top in range(0, len(PACK), 8)
]


def holding(cards: Iterable[Card]) -> Holding:
    """Hidden cards are left out."""
    return sum({BIT.get(card, 0) for card in cards})


def cards_of(held: Holding) -> Cards:
    a, b, c, d = suits_of(held)
    return _NAMES[0][a] + _NAMES[1][b] + _NAMES[2][c] + _NAMES[3][d]


def suits_of(held: Holding) -> bytes:
    return held.to_bytes(4, "little")


def parts_of(held: Holding) -> list[Holding]:
    """Every choice of its cards, from all of them down to none."""
    parts = [held]
    while parts[-1]:
        parts.append((parts[-1] - 1) & held)
    return parts


def runs_in(held: Holding) -> Holding:
    """The cards that head three in a row."""
    return held & held >> 1 & held >> 2 & 0x3F3F3F3F


def sets_in(held: Holding) -> tuple[int, int]:
    """The ranks from ace to ten that are held in three suits or more, and in all four."""
    a, b, c, d = held.to_bytes(4, "little")
    return (a & b & (c | d) | c & d & (a | b)) & 0x1F, a & b & c & d & 0x1F


class Rater:
    """Rates a holding in each kind of declaration, from tables of what the referee would say."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self._points = [self._rate("point", suit) for suit in range(256)]
        self._runs = [self._rate("sequence", suit) for suit in range(256)]
        self._sets = cache(self._rate_sets)

    def __call__(self, held: Holding) -> Ratings:
        a, b, c, d = suits_of(held)
        points, runs = self._points, self._runs
        point = max(points[a], points[b], points[c], points[d])
        run = max(runs[a], runs[b], runs[c], runs[d])
        if self._options.lesser_sequences:
            run = run[0], runs[a][1] + runs[b][1] + runs[c][1] + runs[d][1]
        if not self._options.sets:
            return point, run
        return point, run, self._sets(*sets_in(held))

    def _rate_sets(self, in_three_suits: int, in_four: int) -> Rating:
        return self._rate("set", int.from_bytes([in_four, *[in_three_suits] * 3]))

    def _rate(self, kind: Kind, held: Holding) -> Rating:
        cards = cards_of(held)
        points = sum(worth(kind, len(group)) for group in scoring(kind, cards, self._options))
        return strength(kind, best(kind, cards)), points


rater = lru_cache(maxsize=8)(Rater)
