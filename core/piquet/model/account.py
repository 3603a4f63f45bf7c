"""A deal at a real table, as far as it is remembered. In pairs, the index is the seat."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from moviola.core.events import Value
from moviola.core.piquet.model.cards import HAND_SIZE, RANKS, Rank, Seen
from moviola.core.piquet.model.declarations import SET_RANKS, Answer, Kind

MOST_CARDS = 20  # in a hand that has gone wrong: its own and the whole talon

Side = Annotated[int, Meta(ge=0, le=1)]
Few = Annotated[int, Meta(ge=0, le=HAND_SIZE)]
Score = Annotated[int, Meta(ge=0, le=100_000)]
Some = Annotated[tuple[Seen, ...], Meta(max_length=MOST_CARDS)]
Suit = Literal["S", "H", "C", "D"]

SUIT_OF: dict[str, Suit] = {suit: suit for suit in get_args(Suit)}


class Said(Value, frozen=True):
    """A combination in a player's words, which may leave any part of it out but its size."""

    size: Annotated[int, Meta(ge=1, le=8)]
    rank: Rank | None = None  # of a set, or of the top card of a run
    suit: Suit | None = None
    pips: Annotated[int, Meta(ge=7, le=75)] | None = None

    def is_a(self, kind: Kind) -> bool:
        if kind == "point":
            return self.rank is None
        if kind == "set":
            return self.size in (3, 4) and (self.rank or "A") in SET_RANKS
        return 3 <= self.size <= RANKS.index(self.rank or "A") + 1


Words = Annotated[tuple[Said, ...], Meta(max_length=5)]
"""A whole call, the best first. An empty one calls nothing."""


class Part(Value, frozen=True):
    """One player's share of an account. None is what nobody remembers."""

    hand: Some = ()  # as dealt; without a talon, after the exchange
    discards: Some | None = None
    draws: Few | None = None
    calls: dict[Kind, Words] = {}


class Account(Value, frozen=True):
    dealer: Side
    parts: tuple[Part, Part]
    talon: Some | None = None
    blanche: Side | None = None
    answers: dict[Kind, Answer] = {}
    calls_made: Few | None = None  # if it stops among them
    play: Annotated[tuple[Seen, ...], Meta(max_length=2 * MOST_CARDS)] = ()
    tricks: tuple[Few, Few] | None = None
    last: Side | None = None
    played_out: bool = False  # so whatever `play` lacks is forgotten, and not still to come
    scored: tuple[Score, Score] | None = None  # a line on the score pad, and nothing else
    irregular: bool = False
    waived: bool = False  # the penalty of scoring nothing
    redealt: bool = False  # at elder's wish, after a misdeal

    @property
    def elder(self) -> int:
        return 1 - self.dealer

    @property
    def hands(self) -> tuple[Some, Some]:
        return self.parts[0].hand, self.parts[1].hand

    @property
    def stops_in_exchange(self) -> bool:
        exchanged = all(part.discards is not None or part.draws is not None for part in self.parts)
        spoken = self.answers or any(part.calls for part in self.parts)
        return self.talon is not None and not (exchanged or spoken or self.play or self.played_out)
