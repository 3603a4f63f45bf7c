"""Writing files so that nothing is lost: flushed, locked, and never over another unasked."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from pathlib import Path

import portalocker

from moviola.core.errors import InputError, located
from moviola.core.language import _
from moviola.replays.formats import jsonl
from moviola.replays.formats.reading import cause_of, decode, read_bytes
from moviola.replays.model.replay import Note
from moviola.replays.sheets.sheet import note_table
from moviola.replays.store.loading import is_replay, loads


class ExistsError(InputError):
    """The file is there already, and nobody has said to replace it."""


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except FileExistsError:
        if not path.parent.is_dir():
            raise InputError(f"{path.parent}: " + _("This is not a folder.")) from None
        raise ExistsError(f"{path}: " + _("This file exists already.")) from None
    except portalocker.LockException:
        raise InputError(f"{path}: " + _("Another program is writing this file.")) from None
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: {cause_of(error)}") from None


def _locked(path: Path, mode: str) -> FileIO:
    file = FileIO(path, mode)
    try:
        portalocker.lock(file, portalocker.LOCK_EX | portalocker.LOCK_NB)
        # Whoever held the lock may have put a new file in this one's place.
        if not os.path.samestat(os.fstat(file.fileno()), path.stat()):
            raise portalocker.AlreadyLocked
    except BaseException:
        file.close()
        raise
    return file


def _write_through(file: FileIO, data: bytes) -> None:
    rest = memoryview(data)
    while rest:
        rest = rest[file.write(rest) or 0 :]
    os.fsync(file.fileno())


def _create(path: Path, data: bytes) -> FileIO:
    path.parent.mkdir(parents=True, exist_ok=True)
    file = _locked(path, "x+")
    try:
        _write_through(file, data)
    except BaseException:
        file.close()
        path.unlink()
        raise
    return file


def _swap(path: Path, data: bytes) -> FileIO:
    """Replace a file that the caller has locked, all at once or not at all."""
    path = path.resolve()
    draft = path.with_name(f".moviola-{os.urandom(4).hex()}")
    file = _create(draft, data)
    draft.chmod(path.stat().st_mode)
    draft.replace(path)
    return file


class Journal:
    """A file held for writing, by one program at a time."""

    def __init__(self, path: Path, file: FileIO) -> None:
        self.path = path
        self._file = file
        self._size = file.seek(0, os.SEEK_END)

    @classmethod
    def create(cls, path: Path, data: bytes, overwrite: bool = False) -> "Journal":
        with _writing(path):
            if overwrite and path.exists():
                if not path.is_file():
                    raise InputError(f"{path}: " + _("This is not a regular file."))
                with _locked(path, "r+"):
                    return cls(path, _swap(path, data))
            return cls(path, _create(path, data))

    @classmethod
    def reopen(cls, path: Path) -> "Journal":
        """Hold a file, and make its end fit to add to. A torn line is kept beside it."""
        with _writing(path):
            file = _locked(path, "r+")
            try:
                with located(path):
                    data = read_bytes(path)
                    text = decode(data)
                    torn = jsonl.parse(text).torn if is_replay(text) else ""
                if torn:
                    with path.with_name(f"{path.name}.torn").open("a", encoding="utf-8") as aside:
                        aside.write(f"{torn}\n")
                    text = text[: text.rindex(torn)]
                tidy = (text if text.endswith("\n") else f"{text}\n").encode()
                if tidy != data:
                    with file:
                        file = _swap(path, tidy)
            except BaseException:
                file.close()
                raise
            return cls(path, file)

    def append(self, data: bytes) -> None:
        """Add all of the data, or raise `InputError` and leave the file as it was."""
        with _writing(self.path):
            if not self.path.exists():
                raise FileNotFoundError
            try:
                self._file.seek(self._size)
                _write_through(self._file, data)
            except OSError:
                with suppress(OSError):
                    self._file.truncate(self._size)
                raise
        self._size += len(data)

    def close(self) -> None:
        self._file.close()


def save(path: Path, data: bytes, overwrite: bool = False) -> None:
    Journal.create(path, data, overwrite).close()


def annotate(path: Path, note: Note) -> None:
    """Add a note at the end of a replay or of a sheet."""
    journal = Journal.reopen(path)
    try:
        with located(path):
            text = decode(read_bytes(path))
            addition = jsonl.encode([note]).decode() if is_replay(text) else note_table(note)
            loads(text + addition, path.parent)  # never leave a file that does not open
        journal.append(addition.encode())
    finally:
        journal.close()
