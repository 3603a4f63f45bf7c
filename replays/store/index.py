"""The library's cached entries, so that a file is refereed once and not at every visit."""

from typing import Self

from moviola.replays.store.cache import CacheTable
from moviola.replays.store.library_entry import FileVersion, LibraryEntry

_TABLE = CacheTable("library", LibraryEntry)


class LibraryIndex:
    """New entries are written to the cache on leaving a `with` block."""

    def __init__(self) -> None:
        self._entries = {entry.stamp.file: entry for entry in _TABLE.values()}
        self._added: dict[bytes, LibraryEntry] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        if self._added:
            _TABLE.update(self._added)
            self._added = {}

    def get(self, stamp: FileVersion) -> LibraryEntry | None:
        entry = self._entries.get(stamp.file)
        return entry if entry and entry.stamp == stamp else None

    def add(self, entry: LibraryEntry) -> LibraryEntry:
        # An unreadable file can become readable unchanged, as when its card set is put back.
        if entry.status != "unreadable":
            self._entries[entry.stamp.file] = self._added[entry.stamp.file] = entry
        return entry
