"""The file of a game in play, to which each move is added as it is made."""

from collections.abc import Iterable
from pathlib import Path

from moviola.core.events import Event
from moviola.core.translation import _
from moviola.replays.formats import jsonl
from moviola.replays.model.replay import Note, Replay
from moviola.replays.store.folders import new_game_path
from moviola.replays.store.journal import Journal
from moviola.replays.store.saved_file import SavedFile


class GameFile(SavedFile):
    """Nothing is written until it is given a journal, or `save_as` is called."""

    def __init__(self, replay: Replay, journal: Journal | None = None) -> None:
        self.game = replay.game.name
        self._replay, self._journal = replay, journal
        self._unsaved = b""

    @property
    def path(self) -> Path | None:
        return self._replay.path

    def append(self, lines: Iterable[Event | Note], sync: bool = True) -> None:
        """What cannot be written now is tried again with the next lines.

        Without `sync`, the lines survive a crash of the program, but perhaps not a power cut.
        """
        if self._journal is None:
            return
        self._unsaved += jsonl.encode(lines)
        with self._noting_trouble():
            self._journal.append(self._unsaved, sync)
            self._unsaved = b""

    def annotate(self, note: Note) -> None:
        self._replay.notes.append(note)
        self.append([note])

    def close(self) -> None:
        if self._journal:
            self.append([])  # which also notices if another program has changed the file
            self._journal.close()
            self._journal = None

    def _write_all(self, path: Path, overwrite: bool) -> None:
        if overwrite and self._journal and path.resolve() == self._journal.path.resolve():
            self._journal.close()  # its own lock would block the write
        journal = Journal.create(path, jsonl.write(self._replay), overwrite)
        self.close()
        self._journal, self._unsaved, self._replay.path = journal, b"", path

    def _rescue_path(self) -> Path:
        return new_game_path(self.game)

    def _saved_message(self) -> str:
        return _("The game is saved in {path}").format(path=self.path)
