"""What each game adds to this layer, as `KIT` in `sheets/<game>/kit.py`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypeVar

from msgspec import Struct

from moviola.core.events import Event, Move, Value
from moviola.core.game import AnyGame, E_contra, Opt, S, State
from moviola.core.registry import game_module
from moviola.replays.check.move_referee import MoveReferee
from moviola.replays.model.disputes import Claim
from moviola.replays.sheets.keys import Sheet


class Figures(Value, frozen=True):
    """A table for a report. Keys name its columns in JSON, and headings in print."""

    key: str
    title: str
    columns: dict[str, str]
    rows: list[dict[str, Any]]
    remarks: tuple[str, ...] = ()
    words: dict[str, dict[str, str]] = {}  # by column: what is printed for the ids that JSON has
    file: str = ""  # what it lists, as a file that can be edited and read back

    def printed(self) -> list[list[Any]]:
        def cell(row: dict[str, Any], key: str) -> Any:
            return self.words[key][row[key]] if key in self.words else row[key]

        return [[cell(row, key) for key in self.columns] for row in self.rows]


class Dispute(NamedTuple):
    """What a sheet says besides its events. Steps count those events."""

    claims: Sequence[Claim] = ()
    move: Move | None = None  # illegal, and after the last event
    seat: int | None = None  # whose it was


Form = TypeVar("Form", bound=Sheet)


class SheetPlugin(Protocol[Opt, S, E_contra, Form]):
    sheet: type[Form]

    def equip(self, options: Opt, sheet: Form, folder: Path) -> Opt:
        """The options with whatever the sheet brings besides them, such as a card set."""

    def read(self, sheet: Form, umpire: MoveReferee[S]) -> None:
        """Make the sheet's moves. Raises `InputError` for what cannot be understood."""

    def write(
        self, options: Opt, players: tuple[str, ...], events: Sequence[E_contra], dispute: Dispute
    ) -> dict[str, Any]:
        """The game's own keys of a sheet that reads back to these events."""

    def with_cards(self, options: Opt, path: Path) -> Opt:
        """The options with that card set. Raises `InputError` if the game has a fixed pack."""

    def card_list(self, options: Opt) -> Figures | None:
        """The set for `moviola cards`, name first and text last; None for a fixed pack."""


def sheet_plugin(game: AnyGame) -> SheetPlugin[Struct, State, Event, Sheet]:
    kit: SheetPlugin[Struct, State, Event, Sheet] = game_module(
        "replays.sheets", game.name, "plugin"
    ).PLUGIN
    return kit
