"""All that can happen in Piquet. In pairs, the index is the seat."""

from typing import Annotated, Literal

from msgspec import Meta

from moviola.core.events import Award, Event, Points, Resigned, Ruling
from moviola.core.piquet.model.cards import HAND_SIZE, Card, Seen
from moviola.core.piquet.model.declarations import Combination, Kind

Side = Annotated[int, Meta(ge=0, le=1)]
Few = Annotated[int, Meta(ge=0, le=HAND_SIZE)]
Open = Annotated[tuple[Card, ...], Meta(max_length=HAND_SIZE)]
Covered = Annotated[tuple[Seen, ...], Meta(max_length=HAND_SIZE)]
Answer = Literal["buono", "non vale", "uguale", "niente"]


class Cut(Event, frozen=True):
    cards: tuple[Card, Card]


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
    card: Card


class TrickWon(Ruling, frozen=True):
    led: Card
    reply: Card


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
)
