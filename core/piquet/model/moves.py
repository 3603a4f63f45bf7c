"""What the players, or the writer of a score sheet, can ask for."""

from typing import Annotated

from msgspec import Meta

from moviola.core.events import Move, Points, Proceed, Resign
from moviola.core.piquet.model.account import Account, Side
from moviola.core.piquet.model.cards import Card, Cards
from moviola.core.piquet.model.declarations import Kind


class CutAndChoose(Move, frozen=True):
    """A cut after which the higher card chooses to deal."""


class Join(Move, frozen=True):
    """Take up a game whose cut, and perhaps first deals, happened elsewhere."""

    dealer: Side
    scores: tuple[Points, Points] = (0, 0)
    deals_played: Annotated[int, Meta(ge=0, le=1000)] = 0


class Lay(Move, frozen=True):
    """Deal these very cards. Without a talon, they are the hands after the exchange."""

    dealer: Side
    hands: tuple[Cards, Cards]
    talon: Cards | None
    blanche: Side | None = None


class Recount(Move, frozen=True):
    """Rule on a whole deal at once, since its end can tell what was held at its start."""

    account: Account


class Discard(Move, frozen=True):
    cards: Cards


class Call(Move, frozen=True):
    """With sinking on: the cards that the player chooses to declare."""

    kind: Kind
    cards: Cards


class Play(Move, frozen=True):
    card: Card


PiquetMove = Proceed | CutAndChoose | Join | Lay | Recount | Discard | Call | Play | Resign
TableMove = Proceed | CutAndChoose | Join | Lay | Discard | Call | Play | Resign
"""Every move but `Recount`: those that `rules/` decides."""
