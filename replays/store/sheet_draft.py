"""A score sheet that is being filled in. Each change is refereed and saved at once."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from moviola.core.errors import InputError, located
from moviola.core.struct_reader import read_struct
from moviola.core.translation import _
from moviola.replays.formats.text_files import decode, parse_toml, read_bytes
from moviola.replays.model.replay import Replay
from moviola.replays.sheets.keys import Sheet
from moviola.replays.sheets.note_position import NotePosition
from moviola.replays.sheets.plugin import sheet_plugin
from moviola.replays.sheets.text_edits import edited_text, sheet_text
from moviola.replays.sheets.writer import write_sheet
from moviola.replays.store.folders import add_to_library, games_folder, new_game_path, unused_path
from moviola.replays.store.journal import save
from moviola.replays.store.loading import is_example, loads
from moviola.replays.store.saved_file import SavedFile


class SheetVersion(NamedTuple):
    """The text of a sheet at one moment, and what it reads as."""

    text: str
    sheet: Sheet
    replay: Replay

    @classmethod
    def of(cls, text: str, folder: Path) -> "SheetVersion":
        replay = loads(text, folder)
        return cls(text, read_struct(sheet_plugin(replay.game).sheet, parse_toml(text)), replay)


class Draft(SavedFile):
    """It holds no lock on its file, so that the viewer can add notes to it."""

    def __init__(self, text: str, path: Path, on_disk: bytes | None = None) -> None:
        """Nothing is written until something changes, or `save` is called."""
        self._path = path
        self._load(text, on_disk)

    def _load(self, text: str, on_disk: bytes | None) -> None:
        self.current, self._on_disk = SheetVersion.of(text, self.path.parent), on_disk
        events = self.current.replay.timeline.events
        self._note_positions = [NotePosition(events, note.step) for note in self.current.sheet.note]

    @classmethod
    def blank(cls, sheet: Sheet, path: Path | None = None) -> "Draft":
        return cls(
            sheet_text(sheet), path or unused_path(new_game_path(sheet.game).stem, suffix=".toml")
        )

    @classmethod
    def open(cls, path: Path, replay: Replay) -> "Draft":
        """A sheet is edited in place. A replay or an example is copied to a new sheet."""
        with located(path):
            if replay.is_sheet and not is_example(path):
                data = read_bytes(path)
                return cls(decode(data), path, data)
            folder = games_folder() if is_example(path) else path.parent
            return cls(write_sheet(replay), unused_path(path.stem, folder, ".toml"))

    @property
    def path(self) -> Path:
        return self._path

    @property
    def sheet(self) -> Sheet:
        return self.current.sheet

    @property
    def replay(self) -> Replay:
        self.current.replay.path = self.path if self.is_saved else None
        return self.current.replay

    @property
    def is_saved(self) -> bool:
        return self._on_disk is not None and not self.save_error

    def change(self, sheet: Sheet, base: SheetVersion | None = None) -> None:
        """Raises `InputError`, and changes nothing, if that sheet cannot be read.

        The edit is made to the text of `base`, which by default is the current version.
        """
        base = base or self.current
        sheet = replace(sheet, note=base.sheet.note)
        self.restore(base if sheet == base.sheet else self._edited(base, sheet))

    def _edited(self, base: SheetVersion, sheet: Sheet) -> SheetVersion:
        """With each note moved to the new step of the event that it is about."""
        new = SheetVersion.of(edited_text(base.text, base.sheet, sheet), self.path.parent)
        steps = (note.step_in(new.replay.timeline.events) for note in self._note_positions)
        notes = tuple(replace(note, step=at) for note, at in zip(sheet.note, steps, strict=True))
        if notes != sheet.note:
            text = edited_text(new.text, new.sheet, replace(new.sheet, note=notes))
            new = SheetVersion.of(text, self.path.parent)
        return new

    def restore(self, version: SheetVersion) -> None:
        if version.text != self.current.text:
            self.current = version
            self.save()

    def save(self) -> None:
        """Bring the file up to date, unless another program has changed it."""
        with self._recording_save_error():
            if self.is_stale():
                raise InputError(f"{self.path}: " + _("Another program has changed this file."))
            if self._on_disk != self.current.text.encode() or not self.path.exists():
                self._write_all(self.path, overwrite=self._on_disk is not None)

    def is_stale(self) -> bool:
        """Whether the file has changed since it was last read or written here."""
        with suppress(InputError):
            return read_bytes(self.path) != self._on_disk
        return os.path.lexists(self.path) and self._on_disk is not None

    def read_again(self) -> None:
        """Drop any unsaved changes, and take what the file holds. Raises `InputError`."""
        with located(self.path):
            data = read_bytes(self.path)
            text = decode(data)
            replay = loads(text, self.path.parent)
            if not replay.is_sheet or replay.game is not self.replay.game:
                raise InputError(_("This is no longer a score sheet of this game."))
            self._load(text, data)
        self.save_error = None

    def close(self) -> None:
        if self.save_error:
            self.save()

    def _write_all(self, path: Path, overwrite: bool) -> None:
        if path.parent != self.path.parent:
            loads(self.current.text, path.parent)  # fails if it names a card set that is not there
        data = self.current.text.encode()
        save(path, data, overwrite)
        add_to_library(path)
        self._path, self._on_disk = path, data

    def _rescue_path(self) -> Path:
        return unused_path(self.path.stem, suffix=".toml")

    def _saved_message(self) -> str:
        return _("The sheet is saved in {path}").format(path=self.path)
