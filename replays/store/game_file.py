"""The file of a game in play, kept up with it move by move."""

from collections.abc import Iterable
from pathlib import Path

from moviola.core.errors import InputError
from moviola.core.events import Event
from moviola.replays.formats import jsonl
from moviola.replays.model.replay import Note, Replay
from moviola.replays.store.journal import Journal


class GameFile:
    """Nothing is written until it has a place: by `save_as`, or the journal that it is given."""

    def __init__(self, replay: Replay, journal: Journal | None = None) -> None:
        self.game = replay.game.name
        self.trouble: str | None = None  # why the file is behind the game
        self._replay, self._journal = replay, journal
        self._unsaved = b""

    @property
    def path(self) -> Path | None:
        return self._replay.path

    def save_as(self, path: Path, overwrite: bool = False) -> None:
        """Write the whole game there, and go on in that file. Raises `InputError`."""
        if overwrite and self._journal and path.resolve() == self._journal.path.resolve():
            self._journal.close()  # or its own lock would be in the way
        journal = Journal.create(path, jsonl.write(self._replay), overwrite)
        self.close()
        self._journal, self._unsaved, self.trouble, self._replay.path = journal, b"", None, path

    def append(self, lines: Iterable[Event | Note], sync: bool = True) -> None:
        """What cannot be written now is tried again with the next lines.

        Without `sync` they outlast the program, but perhaps not a power cut.
        """
        if self._journal is None:
            return
        self._unsaved += jsonl.encode(lines)
        try:
            self._journal.append(self._unsaved, sync)
        except InputError as error:
            self.trouble = str(error)
        else:
            self._unsaved, self.trouble = b"", None

    def annotate(self, note: Note) -> None:
        self._replay.notes.append(note)
        self.append([note])

    def close(self) -> None:
        """After a last try at what is unsaved, and a last look at the file."""
        if self._journal:
            self.append([])
            self._journal.close()
            self._journal = None
