"""The user's saved games, and the examples that come with Moviola."""

import os
from collections.abc import Callable, Iterable, Iterator
from itertools import takewhile
from pathlib import Path
from stat import S_ISREG

from moviola.replays.store.folders import saved_files
from moviola.replays.store.index import Index
from moviola.replays.store.library_entry import LibraryEntry, Stamp, examine, has_ended
from moviola.replays.store.loading import EXAMPLES


def _stamps(files: Iterable[bytes]) -> Iterator[Stamp]:
    for file in files:
        try:
            stat = os.stat(file)  # noqa: PTH116, as a Path for each would double the time
        except (OSError, ValueError):
            continue
        if S_ISREG(stat.st_mode):  # opening a pipe could wait for ever
            yield Stamp(stat.st_mtime_ns, stat.st_size, file)


def _saved() -> list[Stamp]:
    return sorted(set(_stamps(saved_files())), reverse=True)


def saved_games() -> list[Path]:
    """The latest first."""
    return [stamp.path for stamp in _saved()]


def examples() -> list[Path]:
    return sorted(EXAMPLES.iterdir())


def shelves() -> tuple[list[Stamp], list[Stamp]]:
    """The saved games, the latest first, and the examples."""
    return _saved(), list(_stamps(map(os.fsencode, examples())))


def entries(paths: Iterable[Path]) -> Iterator[LibraryEntry]:
    with Index() as index:
        for stamp in _stamps(map(os.fsencode, paths)):
            yield index.get(stamp) or index.add(examine(stamp))


def latest_unfinished(wanted: Callable[[], bool] = lambda: True) -> LibraryEntry | None:
    """The search stops as soon as `wanted` returns false."""
    replays = (file for file in saved_files() if not file.endswith(b".toml") and wanted())
    stamps = sorted(_stamps(replays), reverse=True)
    if not stamps or not wanted():
        return None
    with Index() as index:
        for stamp in takewhile(lambda _stamp: wanted(), stamps):
            entry = index.get(stamp)
            if entry is None and has_ended(stamp):
                continue
            entry = entry or index.add(examine(stamp))
            if entry.status == "unfinished":
                return entry
    return None
