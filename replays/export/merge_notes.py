"""Collects the notes that came back on several copies of one game."""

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
    """The first copy's game, and so no card that it lacks, with each note once."""
    first = copies[0]
    notes = [*dict.fromkeys(note for copy in copies for note in copy.notes)]
    if form == "sheet" and first.is_sheet and first.path:
        added = [note for note in notes if note not in first.notes]
        typed = with_notes(decode(read_bytes(first.path)).rstrip() + "\n", added)
        # As it was typed, with its comments, if it then reads the same in its new folder.
        with suppress(InputError):
            if loads(typed, folder).fingerprint() == first.fingerprint():
                return typed.encode()
    return export(replace(first, notes=sorted(notes, key=lambda note: note.step)), form)
