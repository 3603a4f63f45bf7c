"""What the library shows of a file: quickly from its first or last lines, or fully refereed."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from stat import S_ISREG
from typing import BinaryIO, Literal, NamedTuple

import msgspec

from moviola.core.errors import InputError
from moviola.core.registry import rule_set_title
from moviola.core.translation import N_, _
from moviola.core.user_text import by_name, printable
from moviola.replays.formats.text_files import MAX_LINE
from moviola.replays.model.header import Header
from moviola.replays.model.replay import Replay
from moviola.replays.store.annotations import date_played

Status = Literal["finished", "unfinished", "disputed", "copy", "unreadable", "unread"]

STATUSES: dict[Status, str] = {
    "finished": N_("finished"),
    "unfinished": N_("unfinished"),
    "disputed": N_("disputed"),
    "copy": N_("one seat"),
    "unreadable": N_("unreadable"),
    "unread": "…",
}

_ENDING = re.compile(
    rb'\n\{"type": "game_(?:over|won)".*\}\s*(?:\{"type": "(?:note|title)".*\s*)*\Z'
)
_TAIL_BYTES = 4096


class FileVersion(NamedTuple):
    """Identifies one version of a file. The oldest sorts first."""

    modified: int  # in nanoseconds
    size: int
    file: bytes

    @property
    def path(self) -> Path:
        return Path(os.fsdecode(self.file))

    @property
    def name(self) -> str:
        return os.fsdecode(os.path.basename(self.file))  # noqa: PTH119, as a Path is slow to make

    @property
    def date(self) -> datetime:
        return datetime.fromtimestamp(max(self.modified, 0) // 10**9)


def versions_of(files: Iterable[bytes]) -> Iterator[FileVersion]:
    for file in files:
        try:
            stat = os.stat(file)  # noqa: PTH116, as a Path for each would double the time
        except (OSError, ValueError):
            continue
        if S_ISREG(stat.st_mode):  # opening a pipe could wait for ever
            yield FileVersion(stat.st_mtime_ns, stat.st_size, file)


def latest_first(files: Iterable[bytes]) -> list[FileVersion]:
    """Those of the files that exist, each once."""
    return sorted(set(versions_of(files)), reverse=True)


class LibraryEntry(msgspec.Struct, frozen=True, array_like=True, gc=False):
    stamp: FileVersion
    date: datetime  # in the players' local time
    status: Status
    game: str = ""
    rules: str = ""
    players: tuple[str, ...] = ()
    bots: dict[str, str] = {}
    origin: tuple[str, int] | None = None  # the file and the step that it was forked from
    scores: tuple[int, ...] = ()
    winners: tuple[int, ...] | None = None
    fault: str = ""  # why it is unreadable
    title: str = ""

    @property
    def path(self) -> Path:
        return self.stamp.path

    def summary(self) -> str:
        """The date, the rules, and the players with their scores."""
        players = by_name(zip(self.players, self.scores, strict=False)) or self.stamp.name
        status = "" if self.status == "finished" else _(STATUSES[self.status])
        parts = f"{self.date:%Y-%m-%d}", rule_set_title(self.rules), players, status
        return " · ".join(filter(None, parts))


class _FirstLine(Header[msgspec.Raw], frozen=True, forbid_unknown_fields=False):
    """A header whose options are not decoded, which is quicker."""


_first_line = msgspec.json.Decoder(_FirstLine).decode


def _open(stamp: FileVersion) -> BinaryIO:
    return open(stamp.file, "rb")  # noqa: PTH123


def has_ended(stamp: FileVersion) -> bool:
    """A quick look at the last lines. It misses the end of a file that Moviola did not write."""
    with suppress(OSError), _open(stamp) as file:
        file.seek(max(stamp.size - _TAIL_BYTES, 0))
        tail = file.read(_TAIL_BYTES)
        return bool(_ENDING.search(tail))
    return False


def entry_from_first_line(stamp: FileVersion) -> LibraryEntry:
    """Who played what, from the first line alone."""
    with suppress(OSError, ValueError, RecursionError, msgspec.DecodeError), _open(stamp) as file:
        return _entry_from_header(stamp, _first_line(file.readline(MAX_LINE)), "unread")
    return LibraryEntry(stamp, stamp.date, "unread")


def entry_of(stamp: FileVersion, replay: Replay) -> LibraryEntry:
    entry, state = _entry_from_header(stamp, replay.header, _status(replay)), replay.timeline.state
    return msgspec.structs.replace(
        entry, scores=state.scores, winners=state.winners, title=replay.given_title
    )


def unreadable_entry(stamp: FileVersion, error: InputError) -> LibraryEntry:
    fault = printable(str(error).removeprefix(f"{stamp.path}: "))
    return LibraryEntry(stamp, stamp.date, "unreadable", fault=fault)


def _entry_from_header(stamp: FileVersion, header: Header[object], status: Status) -> LibraryEntry:
    date = date_played(header, stamp.date)
    origin = (header.origin.file, header.origin.step) if header.origin else None
    return LibraryEntry(
        stamp, date, status, header.game, header.rules, header.players, header.bots, origin
    )


def _status(replay: Replay) -> Status:
    if replay.verdicts:
        return "disputed"
    if replay.is_copy:
        return "copy"
    return "finished" if replay.finished else "unfinished"
