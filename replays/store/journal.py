"""Writes files safely: locked, flushed to disk, and replacing another only on request."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from pathlib import Path

from moviola.core.errors import InputError, located
from moviola.core.translation import _
from moviola.replays.formats import jsonl
from moviola.replays.formats.text_files import decode, describe_os_error
from moviola.replays.store.loading import is_replay
from moviola.replays.store.locks import LockedError, lock


class ExistsError(InputError):
    """The file is there already, and nobody has said to replace it."""


@contextmanager
def _os_errors_explained(path: Path) -> Iterator[None]:
    try:
        yield
    except FileExistsError:
        if not path.parent.is_dir():
            raise InputError(f"{path.parent}: " + _("This is not a folder.")) from None
        raise ExistsError(f"{path}: " + _("This file exists already.")) from None
    except LockedError:
        raise InputError(f"{path}: " + _("Another program is writing this file.")) from None
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: {describe_os_error(error)}") from None


def _is_same_file(file: FileIO, path: Path) -> bool:
    return os.path.samestat(os.fstat(file.fileno()), path.stat())


def _open_locked(path: Path, mode: str = "r+") -> FileIO:
    file = FileIO(path, mode)
    try:
        lock(file)
        if not _is_same_file(file, path):  # the last holder of the lock has replaced it
            raise LockedError
    except BaseException:
        file.close()
        raise
    return file


def _contents(file: FileIO) -> bytes:
    file.seek(0)
    return file.readall()


def _write_all(file: FileIO, data: bytes, sync: bool = True) -> None:
    rest = memoryview(data)
    while rest:
        rest = rest[file.write(rest) or 0 :]
    if sync:
        os.fsync(file.fileno())


def _create(path: Path, data: bytes) -> FileIO:
    path.parent.mkdir(parents=True, exist_ok=True)
    file = _open_locked(path, "x+")
    try:
        _write_all(file, data)
    except BaseException:
        file.close()
        path.unlink()
        raise
    return file


def _replace(held: FileIO, path: Path, data: bytes) -> FileIO:
    """Replace a locked file atomically, and return the new one, locked."""
    path = path.resolve()
    temporary = path.with_name(f".moviola-{os.urandom(4).hex()}")
    _create(temporary, data).close()
    try:
        with suppress(OSError):  # not every filesystem has modes
            temporary.chmod(path.stat().st_mode)
        if sys.platform == "win32":  # Windows cannot replace a file that is open
            held.close()
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)
    held.close()
    return _open_locked(path)


class Journal:
    """A file held for writing, by one program at a time.

    Editors and sync tools ignore locks, so it keeps a copy of the data to notice their changes.
    """

    def __init__(self, path: Path, file: FileIO, data: bytes) -> None:
        self.path, self.data, self._file = path, data, file

    @classmethod
    def create(cls, path: Path, data: bytes, overwrite: bool = False) -> "Journal":
        with _os_errors_explained(path):
            if overwrite and path.exists():
                if not path.is_file():
                    raise InputError(f"{path}: " + _("This is not a regular file."))
                with _open_locked(path) as old:
                    return cls(path, _replace(old, path, data), data)
            return cls(path, _create(path, data), data)

    @classmethod
    def reopen(cls, path: Path) -> "Journal":
        """Lock a file, and make it UTF-8 in whole lines. A torn line is moved to NAME.torn."""
        with _os_errors_explained(path):
            file = _open_locked(path)
            try:
                data = _contents(file)
                with located(path):
                    text = decode(data)
                    torn = jsonl.parse(text).torn if is_replay(text) else ""
                if torn:
                    with path.with_name(f"{path.name}.torn").open("a", encoding="utf-8") as aside:
                        aside.write(f"{torn}\n")
                    text = text[: text.rindex(torn)]
                tidy = (text if text.endswith("\n") else f"{text}\n").encode()
                return cls(path, file if tidy == data else _replace(file, path, tidy), tidy)
            except BaseException:
                file.close()
                raise

    def check(self) -> None:
        """Raise `InputError` if the contents have changed. An identical new file is accepted."""
        with _os_errors_explained(self.path):
            if not _is_same_file(self._file, self.path):
                replaced, self._file = self._file, _open_locked(self.path)
                replaced.close()
            if _contents(self._file) != self.data:
                raise InputError(f"{self.path}: " + _("Another program has changed this file."))

    def append(self, data: bytes, sync: bool = True) -> None:
        """Add all of the data, or raise `InputError` and leave the file as it was."""
        self.check()
        with _os_errors_explained(self.path):
            try:
                _write_all(self._file, data, sync)
            except OSError:
                with suppress(OSError):
                    self._file.truncate(len(self.data))
                raise
        self.data += data

    def rewrite(self, data: bytes) -> None:
        """Replace the whole file, or raise `InputError` and leave it as it was."""
        self.check()
        with _os_errors_explained(self.path):
            self._file = _replace(self._file, self.path, data)
        self.data = data

    def update(self, data: bytes, sync: bool = True) -> None:
        """Make the file hold this data, by appending if that is enough."""
        if data.startswith(self.data):
            self.append(data[len(self.data) :], sync)
        else:
            self.rewrite(data)

    def close(self) -> None:
        self._file.close()


def save(path: Path, data: bytes, overwrite: bool = False) -> None:
    Journal.create(path, data, overwrite).close()


def move(path: Path, target: Path) -> None:
    """Move a file that nobody is writing, never over another. It keeps its dates."""
    with _os_errors_explained(path):
        with _open_locked(path, "r") as file:
            save(target, _contents(file))
        shutil.copystat(path, target)
        path.unlink()
