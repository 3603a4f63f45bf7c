"""What each game provides for its score sheets, as `PLUGIN` in `sheets/<game>/plugin.py`."""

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


class ReportTable(Value, frozen=True):
    """A table in a report, which can be printed or given as JSON."""

    key: str
    title: str
    columns: dict[str, str]  # each column's key in JSON, and its printed heading
    rows: list[dict[str, Any]]
    remarks: tuple[str, ...] = ()
    words: dict[str, dict[str, str]] = {}  # for each column of ids, what each is printed as
    file: str = ""  # the same content as the text of a file, which can be edited and read back

    def printed(self) -> list[list[Any]]:
        def cell(row: dict[str, Any], key: str) -> Any:
            return self.words[key][row[key]] if key in self.words else row[key]

        return [[cell(row, key) for key in self.columns] for row in self.rows]


class Dispute(NamedTuple):
    """The players' own counts and any illegal move. Steps are numbered as on the sheet."""

    claims: Sequence[Claim] = ()
    move: Move | None = None  # an illegal move, made after the last event
    seat: int | None = None  # who made it


GameSheet = TypeVar("GameSheet", bound=Sheet)


class SheetPlugin(Protocol[Opt, S, E_contra, GameSheet]):
    sheet: type[GameSheet]

    def complete_options(self, options: Opt, sheet: GameSheet, folder: Path) -> Opt:
        """The options, plus anything else that the sheet sets up, such as a card set."""

    def read(self, sheet: GameSheet, referee: MoveReferee[S]) -> None:
        """Make the sheet's moves. Raises `InputError` for what cannot be understood."""

    def write(
        self, options: Opt, players: tuple[str, ...], events: Sequence[E_contra], dispute: Dispute
    ) -> dict[str, Any]:
        """The game's own sheet keys, such that reading them gives these events again."""

    def with_cards(self, options: Opt, path: Path) -> Opt:
        """The options with that card set. Raises `InputError` if the game has a fixed pack."""

    def card_list(self, options: Opt) -> ReportTable | None:
        """The set for `moviola cards`, name first and text last; None for a fixed pack."""


def sheet_plugin(game: AnyGame) -> SheetPlugin[Struct, State, Event, Sheet]:
    plugin: SheetPlugin[Struct, State, Event, Sheet] = game_module(
        "replays.sheets", game.name, "plugin"
    ).PLUGIN
    return plugin
