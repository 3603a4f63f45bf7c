"""A score sheet that is being filled in: always readable, always ruled on, and kept on disk."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from moviola.core.errors import InputError, located
from moviola.core.struct_reader import fill
from moviola.core.translation import _
from moviola.replays.formats.text_files import decode, parse_toml, read_bytes
from moviola.replays.model.replay import Replay
from moviola.replays.sheets.keys import Sheet
from moviola.replays.sheets.note_position import NotePosition
from moviola.replays.sheets.plugin import sheet_plugin
from moviola.replays.sheets.text_edits import edited_text, sheet_text
from moviola.replays.sheets.writer import write_sheet
from moviola.replays.store.folders import fresh_path, games_folder, new_game_path, remember
from moviola.replays.store.journal import save
from moviola.replays.store.loading import is_example, loads


class Version(NamedTuple):
    text: str
    sheet: Sheet
    replay: Replay

    @classmethod
    def of(cls, text: str, folder: Path) -> "Version":
        replay = loads(text, folder)
        return cls(text, fill(sheet_plugin(replay.game).sheet, parse_toml(text)), replay)


class Draft:
    def __init__(self, text: str, path: Path, on_disk: bytes | None = None) -> None:
        """Nothing is written until something changes, or `keep` is called."""
        self.path = path
        self.trouble: str | None = None  # why the file is behind the screen
        self._begin(text, on_disk)

    def _begin(self, text: str, on_disk: bytes | None) -> None:
        self.now, self._on_disk = Version.of(text, self.path.parent), on_disk
        events = self.now.replay.timeline.events
        self._anchors = [NotePosition(events, note.step) for note in self.now.sheet.note]

    @classmethod
    def blank(cls, sheet: Sheet, path: Path | None = None) -> "Draft":
        return cls(
            sheet_text(sheet), path or fresh_path(new_game_path(sheet.game).stem, suffix=".toml")
        )

    @classmethod
    def open(cls, path: Path, replay: Replay) -> "Draft":
        """A replay, or an example, is left as it is: the sheet is a new file."""
        with located(path):
            if replay.is_sheet and not is_example(path):
                data = read_bytes(path)
                return cls(decode(data), path, data)
            folder = games_folder() if is_example(path) else path.parent
            return cls(write_sheet(replay), fresh_path(path.stem, folder, ".toml"))

    @property
    def sheet(self) -> Sheet:
        return self.now.sheet

    @property
    def replay(self) -> Replay:
        self.now.replay.path = self.path if self.is_saved else None
        return self.now.replay

    @property
    def is_saved(self) -> bool:
        return self._on_disk is not None and not self.trouble

    def change(self, sheet: Sheet, base: Version | None = None) -> None:
        """Raises `InputError`, and changes nothing, if that sheet cannot be read.

        With a `base`, whatever was changed since leaves no trace in the text.
        """
        base = base or self.now
        sheet = replace(sheet, note=base.sheet.note)
        self.become(base if sheet == base.sheet else self._edited(base, sheet))

    def _edited(self, base: Version, sheet: Sheet) -> Version:
        new = Version.of(edited_text(base.text, base.sheet, sheet), self.path.parent)
        steps = (anchor.step_in(new.replay.timeline.events) for anchor in self._anchors)
        notes = tuple(replace(note, step=at) for note, at in zip(sheet.note, steps, strict=True))
        if notes != sheet.note:
            text = edited_text(new.text, new.sheet, replace(new.sheet, note=notes))
            new = Version.of(text, self.path.parent)
        return new

    def become(self, version: Version) -> None:
        if version.text != self.now.text:
            self.now = version
            self.keep()

    def keep(self) -> None:
        try:
            if self.is_stale():
                raise InputError(f"{self.path}: " + _("Another program has changed this file."))
            if self._on_disk != self.now.text.encode() or not self.path.exists():
                self.save_as(self.path, overwrite=self._on_disk is not None)
        except InputError as error:
            self.trouble = str(error)
        else:
            self.trouble = None

    def save_as(self, path: Path, overwrite: bool) -> None:
        """Raises `InputError`."""
        if path.parent != self.path.parent:
            loads(self.now.text, path.parent)  # it may name a card set that lies beside it
        data = self.now.text.encode()
        save(path, data, overwrite)
        remember(path)
        self.path, self._on_disk, self.trouble = path, data, None

    def is_stale(self) -> bool:
        """Whether the file holds something that did not come from here."""
        with suppress(InputError):
            return read_bytes(self.path) != self._on_disk
        return os.path.lexists(self.path) and self._on_disk is not None

    def read_again(self) -> None:
        """Raises `InputError`."""
        with located(self.path):
            data = read_bytes(self.path)
            if not (replay := loads(decode(data), self.path.parent)).is_sheet or (
                replay.game is not self.replay.game
            ):
                raise InputError(_("This is no longer a score sheet of this game."))
            self._begin(decode(data), data)
        self.trouble = None

    def rescue(self) -> None:
        """If the file is behind, put the sheet in the library instead."""
        if self.trouble:
            with suppress(InputError):
                self.save_as(fresh_path(self.path.stem, suffix=".toml"), overwrite=False)
