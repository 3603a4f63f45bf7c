"""What each game provides for its score sheets, as `PLUGIN` in `sheets/<game>/plugin.py`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypeVar

from msgspec import Struct

from moviola.core.events import Event, Move
from moviola.core.game import AnyGame, E_contra, Opt, S, State
from moviola.core.registry import game_module
from moviola.replays.check.move_referee import MoveReferee
from moviola.replays.model.disputes import Claim
from moviola.replays.sheets.keys import Sheet


class CardList(NamedTuple):
    """A card set, as `moviola cards` shows it."""

    title: str
    rows: list[dict[str, Any]]  # one for each card, as JSON
    printed: list[tuple[str, str, str]]  # each card's name, figures and text
    remarks: list[str]
    file: str  # the set as the text of a file, which can be edited and read back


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

    def card_list(self, options: Opt) -> CardList | None:
        """The set for `moviola cards`; None for a fixed pack."""


def sheet_plugin(game: AnyGame) -> SheetPlugin[Struct, State, Event, Sheet]:
    module = game_module("replays.sheets", game.name, "plugin")
    plugin: SheetPlugin[Struct, State, Event, Sheet] = module.PLUGIN
    return plugin
