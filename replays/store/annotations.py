"""Adds a note or a title to the file of a game that is not being played."""

import os
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

from moviola.core.errors import located
from moviola.replays.formats import jsonl
from moviola.replays.formats.text_files import decode
from moviola.replays.model.header import Header
from moviola.replays.model.notes import Annotation, Note, Title
from moviola.replays.store.journal import Journal
from moviola.replays.store.loading import is_replay, loads

_MILLISECOND = 10**6


def annotate(path: Path, added: Annotation) -> Annotation:
    """Add a note, an edit, a removal or a title to a replay or a sheet. Raises `InputError`.

    Returns it as written: a new note may have been given an id.
    """
    with closing(Journal.reopen(path)) as journal:
        before = path.stat()
        with located(path):
            old = decode(journal.data)
            if isinstance(added, Note):
                added = added.distinct_from(loads(old, path.parent).notes_and_removals)
            new = _with(old, added)
            loads(decode(new), path.parent)  # never leave a file that does not open
        journal.update(new)
    # Keep the file's date, which `date_played` may rely on. Caches still see that it differs.
    with suppress(OSError):  # only its owner may set a file's times
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns + _MILLISECOND))
    return added


def set_title(path: Path, text: str) -> None:
    """An empty text removes the title. Raises `InputError`."""
    annotate(path, Title.typed(text))


def date_played(header: Header[object], modified: datetime) -> datetime:
    """In the players' local time. A sheet or a seat's copy has only its file's `modified` date."""
    return header.started.replace(tzinfo=None) if header.started else modified


def _with(text: str, added: Annotation) -> bytes:
    if is_replay(text):
        return jsonl.with_version(text.encode(), jsonl.version_for([added])) + jsonl.encode([added])
    from moviola.replays.sheets.text_edits import with_notes, with_title  # tomlkit is slow to load

    edited = with_title(text, added.text) if isinstance(added, Title) else with_notes(text, [added])
    return edited.encode()
