"""Remembers what the referee found in each file. It is only a cache, and may be deleted."""

from contextlib import suppress
from pathlib import Path
from typing import Self

import msgspec
from platformdirs import user_cache_path

from moviola.core.errors import InputError
from moviola.replays.store.journal import save
from moviola.replays.store.library_entry import LibraryEntry, Stamp


def index_path() -> Path:
    return user_cache_path("moviola", appauthor=False) / "library.msgpack"


class Index:
    """It is saved on leaving a `with`."""

    def __init__(self) -> None:
        self._installed = Path(__file__).stat().st_mtime_ns  # another Moviola may rule otherwise
        self._entries: dict[bytes, LibraryEntry] = {}
        self._changed = False
        with suppress(OSError, ValueError, msgspec.DecodeError):
            data = index_path().read_bytes()
            installed, entries = msgspec.msgpack.decode(data, type=tuple[int, list[LibraryEntry]])
            if installed == self._installed:
                self._entries = {entry.stamp.file: entry for entry in entries}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        if self._changed:
            self._changed = False
            with suppress(InputError, OverflowError, UnicodeError):
                data = msgspec.msgpack.encode((self._installed, list(self._entries.values())))
                save(index_path(), data, overwrite=True)

    def get(self, stamp: Stamp) -> LibraryEntry | None:
        entry = self._entries.get(stamp.file)
        return entry if entry and entry.stamp == stamp else None

    def add(self, entry: LibraryEntry) -> LibraryEntry:
        if entry.status != "unreadable":  # that can be mended without touching the file
            self._entries[entry.stamp.file], self._changed = entry, True
        return entry
