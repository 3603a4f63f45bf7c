"""An army: three rows of goblins, filled from the left."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from moviola.core.events import Value
from moviola.core.gosu.model.cards import NUMERALS, Card, Trait
from moviola.core.gosu.model.power_vocabulary import Clan

ROW_LENGTH = 5

Place = Annotated[str, Meta(pattern=r"^I{1,3}\.[1-5]$")]
"""`II.3` is the third card of row II."""

GRID = tuple(
    tuple(f"{numeral}.{column + 1}" for column in range(ROW_LENGTH))
    for numeral in NUMERALS.values()
)
PLACES = {place: (r, c) for r, row in enumerate(GRID) for c, place in enumerate(row)}

_NO_TRAITS: frozenset[Trait] = frozenset()


class Goblin(Value, frozen=True):
    """A card in play."""

    card: Card
    place: Place
    trapped: bool = False
    activated: bool = False  # a token lies on it


Row = tuple[Goblin, ...]


class Army(Value, frozen=True):
    """A player's goblins. Make one with `build_army`, which precomputes the other fields."""

    rows: tuple[Row, ...] = ((), (), ())
    goblins: Row = ()  # row I upwards, left to right: the order in which powers fire
    face_up: Row = ()
    value: int = 0  # the sum of the face-up goblins' values, without powers
    traits: frozenset[Trait] = _NO_TRAITS  # of all the goblins face up
    room: tuple[int, ...] = (1,)  # the levels whose rows can take another card

    @property
    def free_places(self) -> list[Place]:
        """The places of the free goblins: the last of a row, with no card above it."""
        heights = zip(self.rows, (*self.rows[1:], ()), strict=True)
        return [row[-1].place for row, above in heights if len(row) > len(above)]

    def at(self, place: Place) -> Goblin | None:
        row, column = PLACES.get(place, (0, ROW_LENGTH))
        return self.rows[row][column] if column < len(self.rows[row]) else None

    def __getitem__(self, place: Place) -> Goblin:
        row, column = PLACES[place]
        return self.rows[row][column]

    def shows(self, clan: Clan, level: int) -> bool:
        """Whether a goblin of that clan is face up in that row."""
        return (clan, level) in self.traits

    def next_place(self, level: int) -> Place:
        return GRID[level - 1][len(self.rows[level - 1])]

    def with_goblin(self, goblin: Goblin) -> "Army":
        """The army with this goblin at its place, replacing any goblin that was there."""
        return self._spliced(goblin.place, (goblin,))

    def without(self, place: Place) -> "Army":
        return self._spliced(place, ())

    def for_new_round(self) -> "Army":
        """The army with every goblin face up and no tokens on it."""
        if not any(goblin.trapped or goblin.activated for goblin in self.goblins):
            return self
        return build_army([tuple(Goblin(g.card, g.place) for g in row) for row in self.rows])

    def _spliced(self, place: Place, goblins: Row) -> "Army":
        row, column = PLACES[place]
        rows = list(self.rows)
        rows[row] = rows[row][:column] + goblins + rows[row][column + 1 :]
        return build_army(rows)


def build_army(rows: Sequence[Row]) -> Army:
    goblins = rows[0] + rows[1] + rows[2]
    face_up, value, traits = [], 0, []
    for goblin in goblins:
        if not goblin.trapped:
            face_up.append(goblin)
            value += goblin.card.value
            traits.append(goblin.card.traits)
    first, second, third = map(len, rows)
    room = (1,) * (first < ROW_LENGTH) + (2,) * (second < first) + (3,) * (third < second)
    return Army(tuple(rows), goblins, tuple(face_up), value, _NO_TRAITS.union(*traits), room)
