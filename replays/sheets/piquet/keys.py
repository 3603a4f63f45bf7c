"""The keys of a Piquet score sheet."""

from typing import Annotated

from msgspec import Meta, Struct

from moviola.core.piquet.model.account import Score, SmallCount
from moviola.replays.sheets.keys import Sheet

Written = str | tuple[str, ...]


class Calls(Struct, frozen=True):
    """What a player called, as cards or in words. A call that is left out was made in full."""

    point: Annotated[int, Meta(ge=0, le=75)] | Written | None = None
    sequence: Written | None = None
    set: Written | None = None


class Answers(Struct, frozen=True):
    point: str | None = None
    sequence: str | None = None
    set: str | None = None


class DealSheet(Struct, frozen=True):
    elder: Written | None = None
    younger: Written | None = None
    dealer: str | None = None
    talon: Written | None = None
    blanche: str | None = None
    elder_discards: Written | None = None
    younger_discards: Written | None = None
    elder_draws: SmallCount | None = None
    younger_draws: SmallCount | None = None
    elder_calls: Calls | None = None
    younger_calls: Calls | None = None
    answers: Answers | None = None
    calls_made: Annotated[int, Meta(ge=0, le=6)] | None = None
    play: Written = ""
    tricks: dict[str, SmallCount] | None = None
    last: str | None = None
    scored: dict[str, Score] | None = None
    irregular: bool = False
    waived: bool = False
    redealt: bool = False
    claimed: dict[str, Score] = {}


class PiquetSheet(Sheet, frozen=True, kw_only=True):
    scores: dict[str, Score] = {}
    deals_played: Annotated[int, Meta(ge=0, le=1000)] = 0
    dealer: str | None = None
    cut: Written = ""
    deal: Annotated[tuple[DealSheet, ...], Meta(max_length=1000)] = ()
    resigned: str | None = None
