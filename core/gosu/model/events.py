"""The events of a game of Gosu. Their class names are their tags in files."""

from typing import Annotated, Literal

from msgspec import Meta

from moviola.core.events import Award, Event, Points, Resigned, Ruling, SeatIndex
from moviola.core.gosu.model import moves as m
from moviola.core.gosu.model.army import Place
from moviola.core.gosu.model.cards import Pile
from moviola.core.gosu.model.power_tasks import Apply, Consent, Index, Source, Task
from moviola.core.gosu.model.power_vocabulary import Effect, Name, Trigger, Where

Seats = Annotated[tuple[SeatIndex, ...], Meta(max_length=4)]
PositiveCount = Annotated[int, Meta(ge=1, le=10_000)]
QuestionKind = Literal[
    "consent", "player", "goblin", "hand", "discard", "deck", "removed", "either", "by_hand"
]

# Each move begins with one of these.


class Dealt(Event, frozen=True):
    advantage: SeatIndex
    hands: Annotated[tuple[Pile, ...], Meta(max_length=4)]
    deck: Pile  # top first


class Arranged(Event, frozen=True):
    position: m.Position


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
    deferred: bool = False  # the new card enters at `Arrived`, after the old card's power


class Activated(Event, frozen=True):
    seat: SeatIndex
    place: Place
    card: Name


class TokensSpent(Event, frozen=True):
    """A player spends tokens to draw. `Drew` follows."""

    seat: SeatIndex
    tokens: Literal[1, 2]


class Passed(Event, frozen=True):
    seat: SeatIndex


class Chose(Event, frozen=True):
    seat: SeatIndex
    answers: m.Answers
    secret: bool = False


class Redrew(Event, frozen=True):
    """A player shows an opening hand and returns it to the deck, to draw a new one."""

    seat: SeatIndex
    cards: Pile


class Invoked(Event, frozen=True):
    """A player starts to carry out, by hand, a card's text that always holds."""

    seat: SeatIndex
    place: Place
    card: Name


class DoneByHand(Event, frozen=True):
    seat: SeatIndex
    do: m.ByHandEffect
    target: m.Answer | None = None
    amount: m.Times = 1
    to: m.Destination | None = None
    from_removed: bool = False
    other: m.Spot | Name | None = None


# What powers do.


class Consequence(Ruling, frozen=True, kw_only=True):
    """A ruling that can come from a power."""

    by_hand: bool = False  # a player did this by hand, following a card's text


class Outcome(Consequence, frozen=True):
    """Something that the card `by` does to the player in `seat`."""

    seat: SeatIndex
    by: Source


class Fired(Outcome, frozen=True):
    power: Index
    when: Trigger
    about: Source | None = None  # the other goblin whose entry or mutation triggered it


class Asked(Outcome, frozen=True):
    """A power waits for the player in `seat` to choose `count` of the options."""

    kind: QuestionKind
    options: m.Answers  # hidden from other players if these are cards in a hand or the deck
    task: Consent | Apply
    count: PositiveCount = 1
    waiting: Annotated[tuple[Task, ...], Meta(max_length=10_000)] = ()


class BonusEarned(Outcome, frozen=True):
    """The owner is behind, so the bracketed part of the next effect applies."""


class Fizzled(Outcome, frozen=True):
    """An effect did nothing."""

    power: Index
    effect: Index
    unmet: bool = False  # true if its condition failed; false if it had nothing to act on
    instead: Effect | None = None


class Drew(Consequence, frozen=True):
    seat: SeatIndex
    cards: Pile
    by: Source | None = None


class Reshuffled(Ruling, frozen=True):
    """The discards become the new deck."""

    deck: Pile


class Shuffled(Consequence, frozen=True):
    """The deck is shuffled, without the discards."""

    deck: Pile


class Looked(Outcome, frozen=True):
    """The player in `seat` sees the hand of seat `at`, or the top of the deck if `at` is None."""

    cards: Pile
    at: SeatIndex | None = None


class Moved(Outcome, frozen=True):
    """A card moves between piles. If a hand or an army is involved, it belongs to `seat`."""

    card: Name
    origin: Where
    to: Where
    place: Place | None = None  # where it stood, if it came from the army
    secret: bool = False
    receiver: SeatIndex | None = None  # whose hand or army it goes to, if not `seat`'s

    @property
    def to_seat(self) -> int:
        return self.seat if self.receiver is None else self.receiver


class Copied(Outcome, frozen=True):
    """`by` uses the power of `card`: a goblin of `seat` at `place`, or else a discarded card."""

    card: Name
    place: Place | None = None


class Discarded(Outcome, frozen=True):
    cards: Pile


class Buried(Outcome, frozen=True):
    """Cards go from the top of the deck to the discards."""

    cards: Pile


class Salvaged(Outcome, frozen=True):
    """A card goes from the discards to a hand."""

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
    """The goblin changes places with `other`: a goblin, or a discard. By default that is `by`."""

    other: Source | Name | None = None


class TokenRecovered(Outcome, frozen=True):
    place: Place | None = None  # the goblin that the token lay on, if any


class TokensDrained(Outcome, frozen=True):
    tokens: Literal[1, 2]


class AdvantageTaken(Outcome, frozen=True):
    pass


class TurnGranted(Outcome, frozen=True):
    pass


class StrengthChanged(Outcome, frozen=True):
    """A player gains or loses strength until the round ends."""

    change: Points


class ChainStopped(Outcome, frozen=True):
    """The turn reached its limit of powers, so neither `by` nor any waiting power fires."""

    limit: PositiveCount


# Turns, rounds, and the end.


class Arrived(Ruling, frozen=True):
    """The new card of a deferred mutation enters play."""

    seat: SeatIndex
    place: Place
    old: Name
    card: Name


class TurnEnded(Ruling, frozen=True):
    """Recorded only if the player has a power that fires at the end of a turn."""

    seat: SeatIndex


class RoundStopped(Ruling, frozen=True):
    """The round reached its limit of turns and powers, so everyone counts as having passed."""

    limit: PositiveCount


class BattleFought(Ruling, frozen=True):
    strengths: Annotated[tuple[Points, ...], Meta(max_length=4)]


class BattleWon(Award, frozen=True):
    seat: SeatIndex


class RoundBegan(Ruling, frozen=True):
    """Trapped cards turn face up, tokens return, and `seat` starts."""

    seat: SeatIndex
    victors: Seats  # the winners of the battle just fought


class GameWon(Consequence, frozen=True):
    winners: Seats
    by: Annotated[tuple[Source, ...], Meta(max_length=4)] = ()  # the victory cards that won it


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
