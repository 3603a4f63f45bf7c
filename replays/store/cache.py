"""The one cache: an SQLite database of results that can be worked out again.

The database is named after a digest of Moviola's own files, so a result never outlives the code
that produced it. Several threads and processes may use it at once. If it cannot be read or
written, the results are simply worked out again.
"""

import os
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, suppress
from functools import cache
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

from moviola.replays.store.folders import cache_folder

T = TypeVar("T")

_PACKAGES = "moviola.core", "moviola.replays", "moviola.tui"
_LOCK_WAIT = 2  # seconds to wait for another writer
_DAMAGED = sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB


def _files_under(folder: str) -> Iterator[str]:
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if entry.name != "__pycache__" and not entry.name.startswith("."):
            yield from _files_under(entry.path) if entry.is_dir() else [entry.path]


def digest_of(folders: Iterable[str]) -> str:
    """Covers the names and contents of the files, and not their dates or the folders' places."""
    digest = sha256()
    for folder in folders:
        for path in _files_under(folder):
            with open(path, "rb", buffering=0) as file:  # noqa: PTH123, as a Path is slow to make
                digest.update(os.fsencode(path.removeprefix(folder)) + b"\0" + file.readall())
    return digest.hexdigest()[:20]


@cache
def code_digest() -> str:
    return digest_of(str(files(package)) for package in _PACKAGES)


def cache_path() -> Path:
    return cache_folder() / f"cache-{code_digest()}.sqlite"


def connect() -> sqlite3.Connection:
    path = cache_path()
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        _delete_other_versions(path)
    database = sqlite3.connect(path, timeout=_LOCK_WAIT, check_same_thread=False)
    database.execute("PRAGMA synchronous = OFF")  # a damaged cache is only rebuilt
    return database


def delete_if_damaged(error: Exception) -> None:
    if getattr(error, "sqlite_errorcode", None) in _DAMAGED:
        with suppress(OSError):
            cache_path().unlink()


def _delete_other_versions(current: Path) -> None:
    folder = current.parent
    for path in [*folder.glob("cache-*.sqlite*"), folder / "library.msgpack"]:  # before 0.3.0
        if not path.name.startswith(current.name):
            with suppress(OSError):
                path.unlink()


class CacheTable(Generic[T]):
    """Values of one type, by key. Each call has its own connection, so any thread may make it."""

    def __init__(self, name: str, value_type: type[T]) -> None:
        self._name = name
        self._decode = msgspec.msgpack.Decoder(value_type).decode

    def get(self, key: bytes) -> T | None:
        return self.get_each([key])[0]

    def get_each(self, keys: Iterable[bytes]) -> list[T | None]:
        rows = [(key,) for key in keys]
        found = dict(self._select("WHERE key = ?", rows))
        return [found.get(key) for (key,) in rows]

    def values(self) -> list[T]:
        return [value for _key, value in self._select("", [()])]

    def update(self, values: Mapping[bytes, T]) -> None:
        rows = []
        for key, value in values.items():
            with suppress(OverflowError, UnicodeError):  # MessagePack cannot hold every value
                rows.append((key, msgspec.msgpack.encode(value)))
        self._execute(f"REPLACE INTO {self._name} VALUES (?, ?)", rows)

    def _select(
        self, condition: str, parameters: Iterable[tuple[bytes, ...]]
    ) -> list[tuple[bytes, T]]:
        rows = self._execute(f"SELECT key, value FROM {self._name} {condition}", parameters)
        try:
            return [(key, self._decode(value)) for key, value in rows]
        except (msgspec.DecodeError, ValueError, TypeError):
            return []

    def _execute(self, statement: str, parameter_rows: Iterable[tuple[bytes, ...]]) -> list[Any]:
        """Run the statement for each row of parameters, all in one transaction."""
        try:
            with closing(connect()) as database, database:
                database.execute(
                    f"CREATE TABLE IF NOT EXISTS {self._name} (key PRIMARY KEY, value)"
                )
                return [row for each in parameter_rows for row in database.execute(statement, each)]
        except (sqlite3.Error, OSError) as error:
            delete_if_damaged(error)
            return []
