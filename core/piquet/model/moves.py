"""What the players, or the writer of a score sheet, can ask for."""

from typing import Annotated

from msgspec import Meta

from moviola.core.events import Move, Points, Proceed, Resign
from moviola.core.piquet.model.account import Account, SeatNumber
from moviola.core.piquet.model.cards import Card, Cards
from moviola.core.piquet.model.declarations import CallKind


class CutAndChoose(Move, frozen=True):
    """A cut after which the higher card chooses to deal."""


class Join(Move, frozen=True):
    """Start the record in mid-game: the cut, and perhaps some deals, happened elsewhere."""

    dealer: SeatNumber
    scores: tuple[Points, Points] = (0, 0)
    deals_played: Annotated[int, Meta(ge=0, le=1000)] = 0


class Lay(Move, frozen=True):
    """Deal exactly these cards. If `talon` is None, they are the hands after the exchange."""

    dealer: SeatNumber
    hands: tuple[Cards, Cards]
    talon: Cards | None
    blanche: SeatNumber | None = None


class Recount(Move, frozen=True):
    """Rule on a whole account at once, because later cards can show what was held earlier."""

    account: Account


class Discard(Move, frozen=True):
    cards: Cards


class Call(Move, frozen=True):
    """With sinking on: the cards that the player chooses to declare."""

    kind: CallKind
    cards: Cards


class Play(Move, frozen=True):
    card: Card


PiquetMove = Proceed | CutAndChoose | Join | Lay | Recount | Discard | Call | Play | Resign
TableMove = Proceed | CutAndChoose | Join | Lay | Discard | Call | Play | Resign
"""Every move but `Recount`: those that `rules/` decides."""
