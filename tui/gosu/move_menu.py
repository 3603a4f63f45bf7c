"""A menu is one step in building a move: the choices offered, and where each one leads."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from moviola.core.events import Refusal, Value
from moviola.core.gosu.model.moves import Activate, GosuMove, Invoke, Mutate, Play, Spot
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
END, FIND, EARLIER = Button("e"), Button("f"), Button("l")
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
    note: str = ""  # explains the label, where the list has room for it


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
    is_hand: bool = False  # the list has the whole hand
    is_view: bool = False  # the list is only for reading, and may take room from the armies
    is_proposal: bool = False  # see `proposing`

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

    def proposing(self, move: GosuMove, label: str) -> "Menu":
        """The same menu, in which Enter makes that move. Any other choice withdraws the move."""
        buttons = {**self.buttons, CONFIRM: move_item(move, label)}
        return self._replace(buttons=buttons, is_proposal=True)

    def start_of(self, move: GosuMove, seat: int) -> ListRow | Spot | None:
        """The card or the goblin with which that seat would begin the move, if there is one."""
        if isinstance(move, Mutate | Activate | Invoke):
            return Spot(seat, move.place)
        for target in self.choices():
            item = self.item(target)
            if item is None or not callable(item.then):
                continue
            if item.card == move.card if isinstance(move, Play) else item.then() == move:
                return target
        return None


def move_item(move: GosuMove, label: str = "", card: str | None = None) -> MenuItem:
    return MenuItem(label, card, lambda: move)
