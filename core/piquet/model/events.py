"""All that can happen in Piquet. In pairs, the index is the seat."""

from typing import Annotated, Literal

from msgspec import Meta

from moviola.core.events import Award, Event, Points, Redress, Resigned, Ruling
from moviola.core.piquet.model.account import Account, Few, Said, Score, Side, Some, Words
from moviola.core.piquet.model.cards import HAND_SIZE, Card, Seen
from moviola.core.piquet.model.declarations import Answer, Combination, Kind

Open = Annotated[tuple[Card, ...], Meta(max_length=HAND_SIZE)]
Covered = Annotated[tuple[Seen, ...], Meta(max_length=HAND_SIZE)]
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
    dealer: Side
    scores: tuple[Points, Points]
    deals_played: Annotated[int, Meta(ge=0, le=1000)]


class Dealt(Event, frozen=True):
    """Without a talon, the hands are those after an exchange that nobody wrote down."""

    dealer: Side
    hands: tuple[Covered, Covered]
    talon: Covered | None
    blanche: Side | None = None


class Blanche(Award, frozen=True):
    cards: Open


class Discarded(Event, frozen=True):
    seat: Side
    cards: Covered
    recalled: bool = False  # from an account, and so no move of its own


class Drew(Event, frozen=True):
    seat: Side
    cards: Covered


class Peeked(Event, frozen=True):
    seat: Side
    cards: Covered


class Called(Event, frozen=True):
    """Elder names a combination aloud. The cards behind it are private."""

    seat: Side
    kind: Kind
    said: Combination | None
    cards: Open | None
    chosen: bool = False  # by the player, with sinking on


class Answered(Event, frozen=True):
    seat: Side
    kind: Kind
    answer: Answer
    cards: Open | None
    chosen: bool = False


class Counted(Event, frozen=True):
    """The pips of an equal point. Younger answers again, and hides the sum from a blind lead."""

    seat: Side
    pips: Points | None
    answer: Answer | None = None


class Declared(Award, frozen=True):
    """The outcome of a call. Each player knows only their own side of `compared`."""

    scored: Annotated[tuple[Combination, ...], Meta(max_length=4)]
    compared: tuple[Open | None, Open | None]


class Played(Event, frozen=True):
    seat: Side
    card: Seen
    recalled: bool = False


class TrickWon(Ruling, frozen=True):
    led: Seen
    reply: Seen


class Scored(Award, frozen=True):
    """A point made in play: a lead, a capture or the last trick."""

    trick: Few


class Jumped(Award, frozen=True):
    """A pique or a repique, with the points of the deal that earned it."""

    counts: tuple[Points, Points]


class TricksCounted(Award, frozen=True):
    tricks: tuple[Few, Few]


class Extended(Ruling, frozen=True):
    """A level partie goes on for two more deals."""

    scores: tuple[Points, Points]


class GameOver(Ruling, frozen=True):
    scores: tuple[Points, Points]
    settlement: Points | None = None


# A deal that is half remembered, irregular, or only a line on the score pad.


class Recounted(Event, frozen=True):
    """Begins such a deal. All the rest of it follows from the account."""

    account: Account


class Placed(Ruling, frozen=True):
    """The hands after the exchange, with every card that can be deduced."""

    hands: tuple[Some, Some]


class Quoted(Event, frozen=True):
    """A call or an answer, as it is remembered."""

    seat: Side
    kind: Kind
    words: Words | None
    answer: Answer | None = None


class Remedied(Redress, frozen=True):
    """What the laws make of a fault of that seat's."""

    remedy: Remedy
    kind: Kind | None = None
    words: Words = ()  # the call at fault
    number: Score = 0  # of cards, or of the trick
    waived: bool = False


class Penalized(Award, frozen=True):
    """Takes back what a player who scores nothing has counted."""


class Doubted(Award, frozen=True):
    """A ruling that turns on something unknown. Its points are those that are certain."""

    slack: Slack  # how much more than their points the players may now have in this deal
    unless: Annotated[tuple[Said, ...], Meta(max_length=5)] = ()  # the other held one of these


class Tallied(Event, frozen=True):
    """Ends a play that is not known to its last card, with the fewest tricks that each took."""

    tricks: tuple[Few, Few]


class Bounded(Award, frozen=True):
    """The points that a player has in every deal that fits, beyond those ruled one by one."""

    slack: Slack
    swing: tuple[Points, Points] = (0, 0)  # the least and most that it adds to seat 0's margin


class Undecided(Ruling, frozen=True):
    """The game is over, but who won it turns on something unknown."""

    scores: tuple[Points, Points]


Recollection = Recounted | Placed | Quoted | Remedied | Penalized | Doubted | Tallied | Bounded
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
    | Recollection
    | Undecided
)
