"""The user's saved games, and the examples that come with Moviola."""

import os
from collections.abc import Callable, Iterable, Iterator
from itertools import takewhile
from pathlib import Path
from stat import S_ISREG

from moviola.replays.store.folders import saved_files
from moviola.replays.store.index import LibraryIndex
from moviola.replays.store.library_entry import FileVersion, LibraryEntry, has_ended, refereed_entry
from moviola.replays.store.loading import EXAMPLES


def _stamps(files: Iterable[bytes]) -> Iterator[FileVersion]:
    for file in files:
        try:
            stat = os.stat(file)  # noqa: PTH116, as a Path for each would double the time
        except (OSError, ValueError):
            continue
        if S_ISREG(stat.st_mode):  # opening a pipe could wait for ever
            yield FileVersion(stat.st_mtime_ns, stat.st_size, file)


def _saved() -> list[FileVersion]:
    return sorted(set(_stamps(saved_files())), reverse=True)


def saved_games() -> list[Path]:
    """The latest first."""
    return [stamp.path for stamp in _saved()]


def examples() -> list[Path]:
    return sorted(EXAMPLES.iterdir())


def saved_and_examples() -> tuple[list[FileVersion], list[FileVersion]]:
    """The saved games, the latest first, and the examples."""
    return _saved(), list(_stamps(map(os.fsencode, examples())))


def entries(paths: Iterable[Path]) -> Iterator[LibraryEntry]:
    with LibraryIndex() as index:
        for stamp in _stamps(map(os.fsencode, paths)):
            yield index.get(stamp) or index.add(refereed_entry(stamp))


def latest_unfinished(wanted: Callable[[], bool] = lambda: True) -> LibraryEntry | None:
    """The search stops as soon as `wanted` returns false."""
    replays = (file for file in saved_files() if not file.endswith(b".toml") and wanted())
    stamps = sorted(_stamps(replays), reverse=True)
    if not stamps or not wanted():
        return None
    with LibraryIndex() as index:
        for stamp in takewhile(lambda _stamp: wanted(), stamps):
            entry = index.get(stamp)
            if entry is None and has_ended(stamp):
                continue
            entry = entry or index.add(refereed_entry(stamp))
            if entry.status == "unfinished":
                return entry
    return None
