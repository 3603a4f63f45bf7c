"""All that can happen in a game of Gosu."""

from typing import Annotated, Literal

from msgspec import Meta

from moviola.core.events import Award, Event, Points, Resigned, Ruling, SeatIndex
from moviola.core.gosu.model.army import Place
from moviola.core.gosu.model.cards import Pile
from moviola.core.gosu.model.moves import Answer, Answers, Deed, Position, Times
from moviola.core.gosu.model.tasks import Apply, Consent, Index, Source, Task
from moviola.core.gosu.model.vocabulary import Effect, Name, Trigger, Where

Seats = Annotated[tuple[SeatIndex, ...], Meta(max_length=4)]
Tally = Annotated[int, Meta(ge=1, le=10_000)]
Destination = Literal["hand", "deck", "removed"]
Kind = Literal[
    "consent", "player", "goblin", "hand", "discard", "deck", "removed", "either", "by_hand"
]

# Each move begins with one of these.


class Dealt(Event, frozen=True):
    advantage: SeatIndex
    hands: Annotated[tuple[Pile, ...], Meta(max_length=4)]
    deck: Pile  # top first


class Arranged(Event, frozen=True):
    position: Position


class Played(Event, frozen=True):
    seat: SeatIndex
    card: Name
    place: Place
    paying: Pile = ()


class Mutated(Event, frozen=True):
    seat: SeatIndex
    place: Place
    old: Name
    card: Name
    paying: Pile = ()
    from_discard: bool = False
    deferred: bool = False  # the new card waits for the old one's power, until `Arrived`


class Activated(Event, frozen=True):
    seat: SeatIndex
    place: Place
    card: Name


class TokensSpent(Event, frozen=True):
    """To draw."""

    seat: SeatIndex
    tokens: Literal[1, 2]


class Passed(Event, frozen=True):
    seat: SeatIndex


class Chose(Event, frozen=True):
    seat: SeatIndex
    answers: Answers
    secret: bool = False


class Redrew(Event, frozen=True):
    """The hand is shown, and goes back into the deck."""

    seat: SeatIndex
    cards: Pile


class Invoked(Event, frozen=True):
    seat: SeatIndex
    place: Place
    card: Name


class DoneByHand(Event, frozen=True):
    seat: SeatIndex
    do: Deed
    target: Answer | None = None
    amount: Times = 1


# What powers do.


class Consequence(Ruling, frozen=True, kw_only=True):
    by_hand: bool = False  # on a player's word for what a text means


class Outcome(Consequence, frozen=True):
    """Something that the card `by` does to the player in `seat`."""

    seat: SeatIndex
    by: Source


class Fired(Outcome, frozen=True):
    power: Index
    when: Trigger
    about: Source | None = None  # the other goblin whose entry or mutation triggered it


class Asked(Outcome, frozen=True):
    """A question for `seat`, who must choose `count` of the options. The chain waits for it."""

    kind: Kind
    options: Answers  # empty for others if they are cards in a hand or the deck
    task: Consent | Apply
    count: Tally = 1
    waiting: Annotated[tuple[Task, ...], Meta(max_length=10_000)] = ()


class BonusEarned(Outcome, frozen=True):
    """The owner is behind, so the bracketed part of the next effect applies."""


class Fizzled(Outcome, frozen=True):
    power: Index
    effect: Index
    unmet: bool = False  # its condition failed; otherwise it had nothing to act on
    instead: Effect | None = None


class Drew(Consequence, frozen=True):
    seat: SeatIndex
    cards: Pile
    by: Source | None = None


class Reshuffled(Ruling, frozen=True):
    deck: Pile


class Shuffled(Consequence, frozen=True):
    """The deck, as it stands."""

    deck: Pile


class Looked(Outcome, frozen=True):
    """The player in `seat` sees the hand of `at`, or else the top of the deck."""

    cards: Pile
    at: SeatIndex | None = None


class Moved(Outcome, frozen=True):
    """A card goes from one part of the table to another. A hand or an army is that of `seat`."""

    card: Name
    origin: Where
    to: Destination
    place: Place | None = None  # in the army
    secret: bool = False


class Copied(Outcome, frozen=True):
    """`by` uses the power of that card, which is a goblin of `seat` or else a discard."""

    card: Name
    place: Place | None = None


class Discarded(Outcome, frozen=True):
    cards: Pile


class Buried(Outcome, frozen=True):
    cards: Pile


class Salvaged(Outcome, frozen=True):
    card: Name


class GoblinOutcome(Outcome, frozen=True):
    """Something done to a goblin of the player in `seat`."""

    place: Place
    card: Name


class Deployed(GoblinOutcome, frozen=True):
    from_discard: bool = False


class Destroyed(GoblinOutcome, frozen=True):
    pass


class Returned(GoblinOutcome, frozen=True):
    pass


class Trapped(GoblinOutcome, frozen=True):
    pass


class Released(GoblinOutcome, frozen=True):
    pass


class Swapped(GoblinOutcome, frozen=True):
    """It changes places with `by`."""


class TokenRecovered(Outcome, frozen=True):
    place: Place | None = None  # of the goblin that it lay on


class TokensDrained(Outcome, frozen=True):
    tokens: Literal[1, 2]


class AdvantageTaken(Outcome, frozen=True):
    pass


class TurnGranted(Outcome, frozen=True):
    pass


class StrengthChanged(Outcome, frozen=True):
    """Until the round ends."""

    change: Points


class ChainStopped(Outcome, frozen=True):
    """Neither the power of `by` nor any that waited behind it will fire."""

    limit: Tally


# Turns, rounds, and the end.


class Arrived(Ruling, frozen=True):
    """A deferred mutation is completed."""

    seat: SeatIndex
    place: Place
    old: Name
    card: Name


class TurnEnded(Ruling, frozen=True):
    """It is recorded only where a power waits for it."""

    seat: SeatIndex


class RoundStopped(Ruling, frozen=True):
    """Everyone is taken to have passed."""

    limit: Tally


class BattleFought(Ruling, frozen=True):
    strengths: Annotated[tuple[Points, ...], Meta(max_length=4)]


class BattleWon(Award, frozen=True):
    seat: SeatIndex


class RoundBegan(Ruling, frozen=True):
    """Trapped cards turn face up, tokens return, and `seat` starts."""

    seat: SeatIndex
    victors: Seats  # of the battle just fought


class GameWon(Consequence, frozen=True):
    winners: Seats
    by: Annotated[tuple[Source, ...], Meta(max_length=4)] = ()  # whose victory conditions hold


TurnEvent = Played | Mutated | Activated | TokensSpent | Passed
MoveEvent = TurnEvent | Chose | Redrew | Invoked | DoneByHand | Dealt | Arranged | Resigned
PowerEvent = (
    Fired
    | Asked
    | BonusEarned
    | Fizzled
    | Looked
    | Moved
    | Copied
    | Discarded
    | Buried
    | Salvaged
    | Deployed
    | Destroyed
    | Returned
    | Trapped
    | Released
    | Swapped
    | TokenRecovered
    | TokensDrained
    | AdvantageTaken
    | TurnGranted
    | StrengthChanged
    | ChainStopped
)
ResultEvent = BattleFought | BattleWon | GameWon
TableEvent = Drew | Reshuffled | Shuffled | Arrived | TurnEnded | RoundStopped | RoundBegan
GosuEvent = MoveEvent | PowerEvent | TableEvent | ResultEvent
