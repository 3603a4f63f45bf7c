"""The keys that every game's score sheet has."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from moviola.core.events import Step
from moviola.replays.model.header import MAX_NAME
from moviola.replays.model.replay import MAX_NOTE


class SheetNote(Struct, frozen=True):
    step: Step
    author: Annotated[str, Meta(max_length=MAX_NAME)]
    text: Annotated[str, Meta(max_length=MAX_NOTE)]


class Sheet(Struct, frozen=True, kw_only=True):
    game: str
    players: tuple[str, ...]
    rules: str | None = None
    options: dict[str, Any] = {}
    note: tuple[SheetNote, ...] = ()
