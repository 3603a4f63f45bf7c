"""The keys of a Gosu score sheet."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from moviola.core.events import Points
from moviola.core.gosu.model.cards import MAX_CARDS
from moviola.core.gosu.model.moves import BATTLES_TO_WIN, TOKENS, Bonus, Round
from moviola.replays.formats.text_files import MAX_EVENTS
from moviola.replays.sheets.keys import Sheet

Written = Annotated[tuple[str, ...], Meta(max_length=MAX_CARDS)]


class SeatSheet(Struct, frozen=True):
    hand: Written = ()
    hand_size: Annotated[int, Meta(ge=0, le=MAX_CARDS)] | None = None  # `hand` may name fewer
    rows: Annotated[tuple[Written, ...], Meta(max_length=3)] = ()
    trapped: Written = ()
    activated: Written = ()
    tokens: Annotated[int, Meta(ge=0, le=TOKENS)] | None = None  # by default, those not on cards
    battles: Annotated[int, Meta(ge=0, le=BATTLES_TO_WIN - 1)] = 0
    bonus: Bonus | None = None
    passed: bool = False


class GosuSheet(Sheet, frozen=True, kw_only=True):
    cards: str | dict[str, Any] | None = None  # a file, or the set itself
    withdrawn: Written = ()  # who resigned before the deal
    dealt: bool = False  # the hands are an opening deal, not a position
    round: Round | None = None
    advantage: str | None = None
    turn: str | None = None
    deck: Written = ()
    discard: Written = ()
    removed: Written = ()
    seat: dict[str, SeatSheet] = {}
    reshuffles: tuple[Written, ...] = ()  # each new deck, top first
    moves: Annotated[tuple[str, ...], Meta(max_length=MAX_EVENTS)] = ()
    claimed: dict[str, Points] = {}
