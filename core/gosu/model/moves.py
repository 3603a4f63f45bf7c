"""What a player can ask to do."""

from typing import Annotated

from msgspec import Meta

from moviola.core.events import Move, Proceed, Resign, SeatIndex, Value
from moviola.core.gosu.model.army import PLACES, Place
from moviola.core.gosu.model.cards import Pile
from moviola.core.gosu.model.vocabulary import Name

TOKENS = 2
BATTLES_TO_WIN = 3

YES = "yes"
NO = "no"

Places = Annotated[tuple[Place, ...], Meta(max_length=len(PLACES))]


class Spot(Value, frozen=True, order=True):
    """A place in someone's army."""

    seat: SeatIndex
    place: Place


Answer = Name | SeatIndex | Spot
"""A card, `YES` or `NO`; a player; or a goblin."""


class Camp(Value, frozen=True):
    """One player's part of a position."""

    hand: Pile = ()
    rows: tuple[Pile, Pile, Pile] = ((), (), ())
    trapped: Places = ()
    activated: Places = ()
    tokens: int = TOKENS
    battles: int = 0
    passed: bool = False


class Position(Value, frozen=True):
    """A game in progress, with every card of the set somewhere in it."""

    camps: Annotated[tuple[Camp, ...], Meta(max_length=4)]
    advantage: SeatIndex
    turn: SeatIndex
    discard: Pile
    deck: Pile  # top first


class Arrange(Move, frozen=True):
    """The referee's move that sets out a position instead of dealing."""

    position: Position


class Play(Move, frozen=True):
    card: str
    paying: tuple[str, ...] = ()


class Mutate(Move, frozen=True):
    place: Place
    card: str
    paying: tuple[str, ...] = ()
    from_discard: bool = False


class Activate(Move, frozen=True):
    place: Place


class DrawCards(Move, frozen=True):
    count: int


class Pass(Move, frozen=True):
    pass


class Choose(Move, frozen=True):
    answers: tuple[Answer, ...]


Action = Play | Mutate | Activate | DrawCards | Pass
"""The moves that take a turn."""

GosuMove = Action | Choose | Proceed | Arrange | Resign
