"""A menu is one step in building a move: the choices offered, and where each one leads."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from moviola.core.events import Refusal, Value
from moviola.core.gosu.model.cards import missing
from moviola.core.gosu.model.moves import Answer, Choose, GosuMove, Mutate, Play, Spot
from moviola.core.user_text import fold


class ListRow(Value, frozen=True):
    """A row of the choice list, as a target for the cursor."""

    at: int


class Button(Value, frozen=True):
    key: str


class PlayerHeader(Value, frozen=True):
    """A player's header line, as a target for the cursor."""

    seat: int


CONFIRM, BACK, DISCARDS, MORE = Button("enter"), Button("escape"), Button("b"), Button("pagedown")
END, FIND = Button("e"), Button("f")
NUMBER_KEYS = "1234567890"


def number_key(index: int) -> str:
    return NUMBER_KEYS[index : index + 1]


class MenuItem(NamedTuple):
    """One choice. Picking it leads to another menu, a move or a refusal, as `then` says.

    With no `then`, it is only shown.
    """

    label: str = ""  # shown beside a card: its cost, or why it cannot be played
    card: str | None = None
    then: "Callable[[], Menu | GosuMove] | Refusal | None" = None
    description: str = ""  # shown in the prompt, if picking it opens another menu
    marked: bool = False


class Menu(NamedTuple):
    prompt: str
    title: str
    entries: Sequence[MenuItem]
    spots: Mapping[Spot, MenuItem] = {}
    buttons: Mapping[Button, MenuItem] = {}
    # The choices are the goblins in `spots`, and the list is only shown.
    on_armies: bool = False
    subject: Spot | None = None  # the goblin that the move is about
    marking: bool = False  # picking a card marks or unmarks it, and stays in the same list
    naming: bool = False  # typed letters filter the list as soon as it opens

    def item(self, target: object) -> MenuItem | None:
        match target:
            case ListRow(at=at) if at < len(self.entries):
                return self.entries[at]
            case Spot():
                return self.spots.get(target)
            case Button():
                return self.buttons.get(target)
            case _:
                return None

    def filtered(self, typed: str) -> "Menu":
        """Keeps the rows whose names contain those letters, with matches at the start first."""
        found = [(fold(item.card or item.label).find(fold(typed)), item) for item in self.entries]
        entries = [item for at, item in found if at == 0] + [item for at, item in found if at > 0]
        return self._replace(title=f"{self.title}: {typed}_", entries=entries)

    def choices(self) -> list[ListRow | Spot]:
        """The choices, in the order of their number keys."""
        return [*self.spots] if self.on_armies else [ListRow(at) for at in range(len(self.entries))]

    def find_move(self, move: GosuMove) -> "tuple[Menu, ListRow | Spot | Button] | None":
        """The menu in which that move is made, and the choice that makes it."""
        if self.marking:
            return self._marked_for(move)
        targets: list[ListRow | Spot | Button] = [*self.choices(), *self.spots, *self.buttons]
        items = ((target, self.item(target)) for target in targets)
        ways = {target: item.then() for target, item in items if item and callable(item.then)}
        for target, outcome in ways.items():
            if outcome == move:
                return self, target
        further = (way.find_move(move) for way in ways.values() if isinstance(way, Menu))
        return next(filter(None, further), None)

    def _marked_for(self, move: GosuMove) -> "tuple[Menu, Button] | None":
        if (done := self.buttons.get(CONFIRM)) and callable(done.then):
            made = done.then()
            alike = not isinstance(made, Menu) and _unordered(made) == _unordered(move)
            return (self, CONFIRM) if alike else None
        wanted = missing([item.card for item in self.entries if item.marked], _cards(move))
        for item in self.entries:
            if item.card in wanted and callable(item.then) and not item.marked:
                following = item.then()
                return following._marked_for(move) if isinstance(following, Menu) else None
        return None


def _cards(move: GosuMove) -> Sequence[Answer | None]:
    """The cards that must be marked to make the move."""
    return move.answers if isinstance(move, Choose) else getattr(move, "paying", ())


def _unordered(move: GosuMove) -> object:
    bare = replace(move, paying=()) if isinstance(move, Play | Mutate) else type(move)
    return bare, Counter(_cards(move))


def move_item(move: GosuMove, label: str = "", card: str | None = None) -> MenuItem:
    return MenuItem(label, card, lambda: move)
