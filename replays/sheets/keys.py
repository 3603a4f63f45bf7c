"""The keys that every game's score sheet has."""

from typing import Any

from msgspec import Struct

from moviola.core.events import Step
from moviola.replays.model.header import Name
from moviola.replays.model.notes import Moves, NoteText, Revision, TitleText


class SheetNote(Struct, frozen=True):
    """The fields of a `Note`, in the same order, without the `type` that a replay's line has."""

    step: Step
    author: Name
    text: NoteText
    line: Moves = ()
    id: Name = ""
    revision: Revision = 0
    removed: bool = False


class Sheet(Struct, frozen=True, kw_only=True):
    game: str
    title: TitleText = ""
    players: tuple[str, ...]
    rules: str | None = None
    options: dict[str, Any] = {}
    note: tuple[SheetNote, ...] = ()
