"""What a player can ask to do."""

from typing import Annotated, Literal

from msgspec import Meta, field

from moviola.core.events import Move, Proceed, Resign, SeatIndex, Value
from moviola.core.gosu.model.army import PLACES, Place
from moviola.core.gosu.model.cards import MAX_CARDS, Pile
from moviola.core.gosu.model.power_vocabulary import MAX_OPTIONS, Name, Where

TOKENS = 2
BATTLES_TO_WIN = 3

YES = "yes"
NO = "no"
# The answers that pick one option of an `Either` effect.
NUMBERS = tuple(str(number + 1) for number in range(MAX_OPTIONS))

Places = Annotated[tuple[Place, ...], Meta(max_length=len(PLACES))]


class Spot(Value, frozen=True, order=True):
    """A place in someone's army."""

    seat: SeatIndex
    place: Place


Answer = Name | SeatIndex | Spot
"""A card, `YES`, `NO` or the number of a choice; a player; or a goblin."""

Answers = Annotated[tuple[Answer, ...], Meta(max_length=MAX_CARDS)]
Bonus = Annotated[int, Meta(ge=-999, le=999)]
Round = Annotated[int, Meta(ge=1, le=99)]


class PlayerSide(Value, frozen=True):
    """One player's hand, army and counters in a position."""

    hand: Pile = ()
    rows: tuple[Pile, Pile, Pile] = ((), (), ())
    trapped: Places = ()
    activated: Places = ()
    tokens: int = TOKENS
    battles: int = 0
    passed: bool = False
    bonus: Bonus = 0  # strength gained or lost in this round


class Position(Value, frozen=True):
    """A game in progress, with every card of the set somewhere in it."""

    sides: Annotated[tuple[PlayerSide, ...], Meta(max_length=4)] = field(name="camps")
    advantage: SeatIndex
    turn: SeatIndex
    discard: Pile
    deck: Pile  # top first
    round: Round = 1
    partial: bool = False  # nobody knows which cards the hidden ones are
    dealt: bool = False  # it is an opening deal, of which some cards are unknown
    removed: Pile = ()  # cards that are out of the game


class Arrange(Move, frozen=True):
    """The referee's move that sets out a position instead of dealing."""

    position: Position


class Play(Move, frozen=True):
    card: Name
    paying: Pile = ()


class Mutate(Move, frozen=True):
    place: Place
    card: Name
    paying: Pile = ()
    from_discard: bool = False


class Activate(Move, frozen=True):
    place: Place


class DrawCards(Move, frozen=True):
    count: Annotated[int, Meta(ge=0, le=999)]


class Pass(Move, frozen=True):
    pass


class Choose(Move, frozen=True):
    answers: Answers


class Redraw(Move, frozen=True):
    """Shows an opening hand with no card of level I and draws another, without using the turn."""


class Invoke(Move, frozen=True):
    """Starts to carry out, by hand, a card's text that always holds. It does not use the turn."""

    place: Place


ByHandEffect = Literal[
    "draw",
    "discard",
    "rally",
    "weaken",
    "drain",
    "recover",
    "bury",
    "peek",
    "look",
    "shuffle",
    "salvage",
    "search",
    "deploy",
    "revive",
    "put_back",
    "remove",
    "copy",
    "destroy",
    "return",
    "trap",
    "release",
    "move",
    "swap",
    "advantage",
    "extra_turn",
    "win",
]
Times = Annotated[int, Meta(ge=1, le=99)]


class Destination(Value, frozen=True):
    """Where a card is moved to by hand. Only a hand or an army has a `seat`."""

    pile: Where
    seat: SeatIndex | None = None


class DoByHand(Move, frozen=True):
    """Does one ordinary effect, as part of a power that is written only as text."""

    do: ByHandEffect
    target: Answer | None = None  # by default the mover
    amount: Times = 1
    to: Destination | None = None  # for "move"
    from_removed: bool = False  # for "move": the target is a removed card, not a discarded one
    other: Spot | Name | None = (
        None  # for "swap": a goblin or a discard; by default the card itself
    )


Action = Play | Mutate | Activate | DrawCards | Pass
"""The moves that use up a turn."""

GosuMove = Action | Choose | Redraw | Invoke | DoByHand | Proceed | Arrange | Resign
