"""One choice on the way to a move: what is offered, and where each thing leads."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from moviola.core.events import Refusal, Value
from moviola.core.gosu.model.cards import missing
from moviola.core.gosu.model.moves import Answer, Choose, GosuMove, Mutate, Play, Spot
from moviola.core.user_text import fold


class Slot(Value, frozen=True):
    """A line of the tray."""

    at: int


class Button(Value, frozen=True):
    key: str


class Plate(Value, frozen=True):
    """A player's nameplate."""

    seat: int


CONFIRM, BACK, DISCARDS, MORE = Button("enter"), Button("escape"), Button("b"), Button("pagedown")
END, FIND = Button("e"), Button("f")
NUMBER_KEYS = "1234567890"


def number_key(index: int) -> str:
    return NUMBER_KEYS[index : index + 1]


class Item(NamedTuple):
    """Something to pick; or, with no `then`, only to look at."""

    label: str = ""  # beside a card, its cost or what keeps it out
    card: str | None = None
    then: "Callable[[], Stage | GosuMove] | Refusal | None" = None
    says: str = ""  # what picking it is for, unless it makes the move
    marked: bool = False


class Stage(NamedTuple):
    prompt: str
    title: str
    tray: Sequence[Item]
    spots: Mapping[Spot, Item] = {}
    buttons: Mapping[Button, Item] = {}
    on_armies: bool = False  # the choice is among the spots, and the tray is only shown
    subject: Spot | None = None  # the goblin that the move is about
    marking: bool = False  # picking a card leads to the same tray, with other marks
    naming: bool = False  # letters narrow the tray from the start

    def item(self, target: object) -> Item | None:
        match target:
            case Slot(at=at) if at < len(self.tray):
                return self.tray[at]
            case Spot():
                return self.spots.get(target)
            case Button():
                return self.buttons.get(target)
            case _:
                return None

    def narrowed(self, typed: str) -> "Stage":
        """To the lines with those letters in their names, and first those that begin so."""
        found = [(fold(item.card or item.label).find(fold(typed)), item) for item in self.tray]
        tray = [item for at, item in found if at == 0] + [item for at, item in found if at > 0]
        return self._replace(title=f"{self.title}: {typed}_", tray=tray)

    def choices(self) -> list[Slot | Spot]:
        """In the order of their number keys."""
        return [*self.spots] if self.on_armies else [Slot(at) for at in range(len(self.tray))]

    def way_to(self, move: GosuMove) -> "tuple[Stage, Slot | Spot | Button] | None":
        """The stage at which that move is made, and the choice that makes it."""
        if self.marking:
            return self._marked_for(move)
        targets: list[Slot | Spot | Button] = [*self.choices(), *self.spots, *self.buttons]
        items = ((target, self.item(target)) for target in targets)
        ways = {target: item.then() for target, item in items if item and callable(item.then)}
        for target, outcome in ways.items():
            if outcome == move:
                return self, target
        further = (way.way_to(move) for way in ways.values() if isinstance(way, Stage))
        return next(filter(None, further), None)

    def _marked_for(self, move: GosuMove) -> "tuple[Stage, Button] | None":
        if (done := self.buttons.get(CONFIRM)) and callable(done.then):
            made = done.then()
            alike = not isinstance(made, Stage) and _unordered(made) == _unordered(move)
            return (self, CONFIRM) if alike else None
        wanted = missing([item.card for item in self.tray if item.marked], _cards(move))
        for item in self.tray:
            if item.card in wanted and callable(item.then) and not item.marked:
                following = item.then()
                return following._marked_for(move) if isinstance(following, Stage) else None
        return None


def _cards(move: GosuMove) -> Sequence[Answer | None]:
    """Those that are marked to make it."""
    return move.answers if isinstance(move, Choose) else getattr(move, "paying", ())


def _unordered(move: GosuMove) -> object:
    bare = replace(move, paying=()) if isinstance(move, Play | Mutate) else type(move)
    return bare, Counter(_cards(move))


def making(move: GosuMove, label: str = "", card: str | None = None) -> Item:
    return Item(label, card, lambda: move)
