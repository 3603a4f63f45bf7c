"""All that can happen in a game of Gosu."""

from typing import Annotated, Literal

from msgspec import Meta

from moviola.core.events import Award, Event, Points, Resigned, Ruling, SeatIndex
from moviola.core.gosu.model.army import Place
from moviola.core.gosu.model.cards import MAX_CARDS, Pile
from moviola.core.gosu.model.moves import Answer, Position
from moviola.core.gosu.model.tasks import Apply, Consent, Index, Source, Task
from moviola.core.gosu.model.vocabulary import Name, Trigger

Seats = Annotated[tuple[SeatIndex, ...], Meta(max_length=4)]
Answers = Annotated[tuple[Answer, ...], Meta(max_length=MAX_CARDS)]
Tally = Annotated[int, Meta(ge=1, le=10_000)]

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


# What powers do.


class Outcome(Ruling, frozen=True):
    """Something that the card `by` does to the player in `seat`."""

    seat: SeatIndex
    by: Source


class Fired(Outcome, frozen=True):
    power: Index
    when: Trigger
    about: Source | None = None  # the other goblin whose entry or mutation triggered it


class Asked(Outcome, frozen=True):
    """A question for `seat`, who must choose `count` of the options. The chain waits for it."""

    kind: Literal["consent", "player", "goblin", "hand", "discard"]
    options: Answers  # empty for others if they are cards in a hand
    task: Consent | Apply
    count: Tally = 1
    waiting: Annotated[tuple[Task, ...], Meta(max_length=10_000)] = ()


class BonusEarned(Outcome, frozen=True):
    """The owner is behind, so the bracketed part of the next effect applies."""


class Fizzled(Outcome, frozen=True):
    power: Index
    effect: Index
    unmet: bool = False  # its condition failed; otherwise it had nothing to act on


class Drew(Ruling, frozen=True):
    seat: SeatIndex
    cards: Pile
    by: Source | None = None


class Reshuffled(Ruling, frozen=True):
    deck: Pile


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


# Rounds, and the end.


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


class GameWon(Ruling, frozen=True):
    winners: Seats
    by: Annotated[tuple[Source, ...], Meta(max_length=4)] = ()  # whose victory conditions hold


TurnEvent = Played | Mutated | Activated | TokensSpent | Passed
MoveEvent = TurnEvent | Chose | Dealt | Arranged | Resigned
PowerEvent = (
    Fired
    | Asked
    | BonusEarned
    | Fizzled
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
TableEvent = Drew | Reshuffled | RoundStopped | BattleFought | BattleWon | RoundBegan | GameWon
GosuEvent = MoveEvent | PowerEvent | TableEvent
