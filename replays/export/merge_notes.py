"""Combines the notes from several copies of one game."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from moviola.core.errors import InputError
from moviola.replays.export.sharing import export
from moviola.replays.formats.text_files import decode, read_bytes
from moviola.replays.model.replay import Replay
from moviola.replays.sheets.text_edits import with_notes
from moviola.replays.store.loading import loads


def merged(copies: Sequence[Replay], form: str, folder: Path) -> bytes:
    """The first copy, with every copy's notes. No card is revealed that the first copy hides."""
    first = copies[0]
    notes = [*dict.fromkeys(note for copy in copies for note in copy.notes)]
    if form == "sheet" and first.is_sheet and first.path:
        added = [note for note in notes if note not in first.notes]
        typed = with_notes(decode(read_bytes(first.path)).rstrip() + "\n", added)
        # Keep the sheet as typed, with its comments, if it is the same game in the new folder.
        with suppress(InputError):
            if loads(typed, folder).fingerprint() == first.fingerprint():
                return typed.encode()
    return export(replace(first, notes=sorted(notes, key=lambda note: note.step)), form)
