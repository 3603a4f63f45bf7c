"""What the players, or the writer of a score sheet, can ask for."""

from moviola.core.events import Move, Proceed, Resign
from moviola.core.piquet.model.cards import Card, Cards
from moviola.core.piquet.model.declarations import Kind


class Join(Move, frozen=True):
    """Take up a game whose cut, and perhaps first deals, happened elsewhere."""

    dealer: int
    scores: tuple[int, int] = (0, 0)
    deals_played: int = 0


class Lay(Move, frozen=True):
    """Deal these very cards. Without a talon, they are the hands after the exchange."""

    dealer: int
    hands: tuple[Cards, Cards]
    talon: Cards | None
    blanche: int | None = None


class Discard(Move, frozen=True):
    cards: Cards


class Call(Move, frozen=True):
    """With sinking on: the cards that the player chooses to declare."""

    kind: Kind
    cards: Cards


class Play(Move, frozen=True):
    card: Card


PiquetMove = Proceed | Join | Lay | Discard | Call | Play | Resign
