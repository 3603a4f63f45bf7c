"""Every event of Piquet. Pairs are indexed by seat. Class and field names are stored in files."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from moviola.core.events import Award, Event, FaultRuling, Points, Resigned, Ruling
from moviola.core.piquet.model.account import (
    Account,
    AccountCards,
    Said,
    Score,
    SeatNumber,
    SmallCount,
    SpokenCall,
)
from moviola.core.piquet.model.cards import HAND_SIZE, Card, SeenCard
from moviola.core.piquet.model.declarations import Answer, CallKind, Combination

OpenCards = Annotated[tuple[Card, ...], Meta(max_length=HAND_SIZE)]
SeenCards = Annotated[tuple[SeenCard, ...], Meta(max_length=HAND_SIZE)]
Slack = tuple[Score, Score]
Remedy = Literal[
    "redeal",
    "may redeal",
    "deal stands",
    "too many",
    "too few",
    "miscall",
    "withdrawable",
    "impossible",
    "not allowed",
    "misnamed",
    "undercall",
    "unbeatable",
    "implied",
    "conceded",
    "revoke",
    "lead stands",
    "lead taken back",
]


class Cut(Event, frozen=True):
    cards: tuple[Card, Card]
    chosen: bool = False  # the higher card chooses to deal


class DealerChosen(Ruling, frozen=True):
    cards: tuple[Card, Card]


class Joined(Event, frozen=True):
    """The record starts in mid-game, at these scores."""

    dealer: SeatNumber
    scores: tuple[Points, Points]
    deals_played: Annotated[int, Meta(ge=0, le=1000)]


class Dealt(Event, frozen=True):
    """If `talon` is None, the exchange was not recorded and the hands are those after it."""

    dealer: SeatNumber
    hands: tuple[SeenCards, SeenCards]
    talon: SeenCards | None
    blanche: SeatNumber | None = None


class Blanche(Award, frozen=True):
    cards: OpenCards


class Discarded(Event, frozen=True):
    seat: SeatNumber
    cards: SeenCards
    recalled: bool = False  # part of an account, so it is not a move by itself


class Drew(Event, frozen=True):
    seat: SeatNumber
    cards: SeenCards


class Peeked(Event, frozen=True):
    """Elder took fewer than five cards, and looks at the rest of those five."""

    seat: SeatNumber
    cards: SeenCards


class Called(Event, frozen=True):
    """Elder names a combination aloud. The cards behind it are private."""

    seat: SeatNumber
    kind: CallKind
    said: Combination | None
    cards: OpenCards | None
    chosen: bool = False  # the player chose the call, because sinking is on


class Answered(Event, frozen=True):
    seat: SeatNumber
    kind: CallKind
    answer: Answer
    cards: OpenCards | None
    chosen: bool = False


class Counted(Event, frozen=True):
    """A player counts the pips of a point of equal length.

    Younger also answers a second time, and does not tell the pips before a blind lead.
    """

    seat: SeatNumber
    pips: Points | None
    answer: Answer | None = None


class Declared(Award, frozen=True):
    """The result of a declaration. A player sees only their own cards in `compared`."""

    scored: Annotated[tuple[Combination, ...], Meta(max_length=4)]
    compared: tuple[OpenCards | None, OpenCards | None]


class Played(Event, frozen=True):
    seat: SeatNumber
    card: SeenCard
    recalled: bool = False


class TrickWon(Ruling, frozen=True):
    led: SeenCard
    reply: SeenCard


class Scored(Award, frozen=True):
    """A point made in play: a lead, a capture or the last trick."""

    trick: SmallCount


class Jumped(Award, frozen=True):
    """A pique or a repique. `counts` are both players' points in the deal just before it."""

    counts: tuple[Points, Points]


class TricksCounted(Award, frozen=True):
    tricks: tuple[SmallCount, SmallCount]


class Extended(Ruling, frozen=True):
    """A level partie goes on for two more deals."""

    scores: tuple[Points, Points]


class GameOver(Ruling, frozen=True):
    scores: tuple[Points, Points]
    settlement: Points | None = None


# The events of an account: a deal that is half remembered, irregular, or known only by its totals.


class Recounted(Event, frozen=True):
    """Begins a deal that is ruled from an account. Its other events all follow from this one."""

    account: Account


class Placed(Ruling, frozen=True):
    """The hands after the exchange, with every card that can be deduced."""

    hands: tuple[AccountCards, AccountCards]


class Quoted(Event, frozen=True):
    """A call or an answer, as it is remembered."""

    seat: SeatNumber
    kind: CallKind
    words: SpokenCall | None
    answer: Answer | None = None


class Remedied(FaultRuling, frozen=True):
    """A fault by that seat, and the remedy that the laws give."""

    remedy: Remedy
    kind: CallKind | None = None
    words: SpokenCall = ()  # the call at fault
    number: Score = 0  # the number of cards held, or the number of the trick
    waived: bool = False


class Penalized(Award, frozen=True):
    """Takes back the points of a player whose penalty is to score nothing in the deal."""


class Doubted(Award, frozen=True):
    """A ruling that depends on something forgotten. `points` is the part that is certain."""

    slack: Slack  # how many more points than those announced each player may have
    # the seat scores unless the opponent held one of these
    unless: Annotated[tuple[Said, ...], Meta(max_length=5)] = ()
    is_exact: ClassVar[bool] = False


class Tallied(Event, frozen=True):
    """Ends a play whose last cards are unknown. Each player took at least these `tricks`."""

    tricks: tuple[SmallCount, SmallCount]


class Bounded(Award, frozen=True):
    """Further points that a player has in every deal that fits the account."""

    slack: Slack
    # the least and the most that the forgotten points add to seat 0's lead
    swing: tuple[Points, Points] = (0, 0)
    is_exact: ClassVar[bool] = False


class Undecided(Ruling, frozen=True):
    """The game is over, but who won it depends on something forgotten."""

    scores: tuple[Points, Points]


AccountEvent = Recounted | Placed | Quoted | Remedied | Penalized | Doubted | Tallied | Bounded
Remark = Called | Answered | Counted

PiquetEvent = (
    Cut
    | DealerChosen
    | Joined
    | Dealt
    | Blanche
    | Discarded
    | Drew
    | Peeked
    | Remark
    | Declared
    | Played
    | TrickWon
    | Scored
    | Jumped
    | TricksCounted
    | Extended
    | GameOver
    | Resigned
    | AccountEvent
    | Undecided
)
