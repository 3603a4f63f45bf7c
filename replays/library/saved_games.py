"""The user's saved games, and the examples that come with Moviola."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, takewhile
from pathlib import Path
from stat import S_ISREG

from moviola.core.errors import InputError
from moviola.core.translation import _
from moviola.replays.library.entry import FileVersion, LibraryEntry, has_ended
from moviola.replays.library.index import LibraryIndex, read_game
from moviola.replays.store.folders import saved_files
from moviola.replays.store.loading import EXAMPLES
from moviola.replays.workers import Workers

BATCH = 30  # files are indexed this many at a time
_SUFFIXES = ".jsonl", ".toml"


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


def in_library() -> list[FileVersion]:
    saved, bundled = saved_and_examples()
    return saved + bundled


def in_folder(folder: Path) -> list[FileVersion]:
    """The replays and sheets in a folder and in those below it. Raises `InputError`."""
    if not folder.is_dir():
        raise InputError(f"{folder}: " + _("This is not a folder."))
    paths = (path for path in folder.absolute().rglob("*") if path.suffix.lower() in _SUFFIXES)
    return list(_stamps(map(os.fsencode, paths)))


def workers_for(unread: Sequence[FileVersion], jobs: int = 0) -> Workers:
    """A few files are read sooner in this process than by starting others."""
    return Workers(1 if len(unread) <= BATCH else jobs)


def fill(
    index: LibraryIndex, unread: Sequence[FileVersion], workers: Workers
) -> Iterator[LibraryEntry]:
    """Read those files into the index, and yield their entries."""
    games = workers.map(read_game, unread)
    while batch := list(islice(games, BATCH)):
        index.add(batch)
        yield from (game.entry for game in batch)


def entries(paths: Iterable[Path]) -> list[LibraryEntry]:
    stamps = list(_stamps(map(os.fsencode, paths)))
    with LibraryIndex() as index:
        known = index.entries()
        with workers_for(unread := [stamp for stamp in stamps if stamp not in known]) as workers:
            known |= {entry.stamp: entry for entry in fill(index, unread, workers)}
    return [known[stamp] for stamp in stamps]


def latest_unfinished(wanted: Callable[[], bool] = lambda: True) -> LibraryEntry | None:
    """The search stops as soon as `wanted` returns false."""
    replays = (file for file in saved_files() if not file.endswith(b".toml") and wanted())
    stamps = sorted(_stamps(replays), reverse=True)
    if not stamps or not wanted():
        return None
    with LibraryIndex() as index:
        known = index.entries()
        for stamp in takewhile(lambda _stamp: wanted(), stamps):
            if stamp not in known and has_ended(stamp):
                continue
            entry = known.get(stamp) or next(fill(index, [stamp], Workers(1)))
            if entry.status == "unfinished":
                return entry
    return None
