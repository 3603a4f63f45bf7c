"""The file of a game in play, to which each move is added as it is made."""

from collections.abc import Sequence
from pathlib import Path

from moviola.core.events import Event
from moviola.core.translation import _
from moviola.replays.formats import jsonl
from moviola.replays.model.notes import Annotation, Note
from moviola.replays.model.replay import Replay
from moviola.replays.store.folders import new_game_path
from moviola.replays.store.journal import Journal
from moviola.replays.store.saved_file import SavedFile


class GameFile(SavedFile):
    """Nothing is written until it is given a journal, or `save_as` is called."""

    def __init__(self, replay: Replay, journal: Journal | None = None) -> None:
        self.game = replay.game.name
        self._replay, self._journal = replay, journal
        self._unsaved = b""
        self._version = 1  # the file's header is known to give at least this

    @property
    def path(self) -> Path | None:
        return self._replay.path

    @property
    def has_unwritten_lines(self) -> bool:
        """Whether a write failed, or lines came after the file was closed."""
        return bool(self._unsaved)

    def append(self, lines: Sequence[Event | Annotation], sync: bool = True) -> None:
        """What cannot be written now is tried again with the next lines.

        Without `sync`, the lines survive a crash of the program, but perhaps not a power cut.
        """
        if self._journal or self.path:
            self._unsaved += jsonl.encode(lines)
        if self._journal is None:
            return
        version, data = self._version_with(lines), self._journal.data
        with self._recording_save_error():
            if version > self._version:
                data = jsonl.with_version(data, version)
            self._journal.update(data + self._unsaved, sync)
            self._unsaved, self._version = b"", version

    def _version_with(self, lines: Sequence[Event | Annotation]) -> int:
        """The Host writes a move's events before it adds them to the timeline."""
        replay = self._replay
        events = [*replay.timeline.events, *(line for line in lines if isinstance(line, Event))]
        version = replay.game.record.version(replay.header.options, events)
        return max(version, jsonl.version_for(replay.annotations))

    def annotate(self, added: Annotation) -> Annotation:
        """Returns it as written: a new note may have been given an id."""
        if isinstance(added, Note):
            added = added.distinct_from(self._replay.notes_and_removals)
        self._replay.annotate([added])
        self.append([added])
        return added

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
        self._version = 1

    def _rescue_path(self) -> Path:
        return new_game_path(self.game)

    def _saved_message(self) -> str:
        return _("The game is saved in {path}").format(path=self.path)
