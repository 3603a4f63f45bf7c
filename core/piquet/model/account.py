"""An account: what is remembered of a deal at a real table. Pairs are indexed by seat."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from moviola.core.events import Value
from moviola.core.piquet.model.cards import HAND_SIZE, RANKS, Rank, SeenCard
from moviola.core.piquet.model.declarations import SET_RANKS, Answer, CallKind

MOST_CARDS = 20  # the most in an irregular hand: its own twelve and the whole talon

SeatNumber = Annotated[int, Meta(ge=0, le=1)]
SmallCount = Annotated[int, Meta(ge=0, le=HAND_SIZE)]
Score = Annotated[int, Meta(ge=0, le=100_000)]
AccountCards = Annotated[tuple[SeenCard, ...], Meta(max_length=MOST_CARDS)]
Suit = Literal["S", "H", "C", "D"]

SUIT_OF: dict[str, Suit] = {suit: suit for suit in get_args(Suit)}


class Said(Value, frozen=True):
    """A combination as a player described it. Only its size is sure to be given.

    A rank together with a suit is one of its cards.
    """

    size: Annotated[int, Meta(ge=1, le=8)]
    rank: Rank | None = None  # of a set, or of the top card of a run
    suit: Suit | None = None
    pips: Annotated[int, Meta(ge=7, le=75)] | None = None

    def is_a(self, kind: CallKind) -> bool:
        """Whether this can describe a combination of that kind."""
        if kind == "point":
            return True
        if kind == "set":
            return self.size in (3, 4) and (self.rank or "A") in SET_RANKS
        return 3 <= self.size <= RANKS.index(self.rank or "A") + 1


SpokenCall = Annotated[tuple[Said, ...], Meta(max_length=5)]
"""All the combinations of one call, the best first. An empty one calls nothing."""


class Part(Value, frozen=True):
    """What is remembered of one player's cards and calls. None means that it is forgotten."""

    hand: AccountCards = ()  # as dealt, or after the exchange if the account has no talon
    discards: AccountCards | None = None
    draws: SmallCount | None = None
    calls: dict[CallKind, SpokenCall] = {}


class Account(Value, frozen=True):
    dealer: SeatNumber
    parts: tuple[Part, Part]
    talon: AccountCards | None = None
    blanche: SeatNumber | None = None
    answers: dict[CallKind, Answer] = {}
    calls_made: SmallCount | None = None  # how many, if the account stops during the declarations
    play: Annotated[tuple[SeenCard, ...], Meta(max_length=2 * MOST_CARDS)] = ()
    tricks: tuple[SmallCount, SmallCount] | None = None
    last: SeatNumber | None = None
    played_out: bool = False  # if so, cards missing from `play` are forgotten, not still to come
    # the totals, for a deal of which nothing else is known
    scored: tuple[Score, Score] | None = None
    irregular: bool = False
    waived: bool = False  # the opponent waived the penalty of scoring nothing
    redealt: bool = False  # elder asked for a new deal after a misdeal

    @property
    def elder(self) -> int:
        return 1 - self.dealer

    @property
    def hands(self) -> tuple[AccountCards, AccountCards]:
        return self.parts[0].hand, self.parts[1].hand

    @property
    def stops_in_exchange(self) -> bool:
        exchanged = all(part.discards is not None or part.draws is not None for part in self.parts)
        spoken = self.answers or any(part.calls for part in self.parts)
        return self.talon is not None and not (exchanged or spoken or self.play or self.played_out)
