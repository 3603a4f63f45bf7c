"""Reads and writes packets in a folder where anyone may put anything."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from secrets import token_hex
from stat import S_ISREG
from typing import Any

from moviola.core.errors import InputError
from moviola.core.translation import _, ngettext
from moviola.core.user_text import quoted
from moviola.replays.formats.text_files import describe_os_error
from moviola.replays.play.network.folder.packets import Channel, P
from moviola.replays.store.folders import data_folder

POLL_SECONDS = 0.2
_SCANS_BEFORE_RETRY = 50  # a file can be completed without any change to its size or times

# The channel, the author and a random part. A conflict copy has more after them.
_STEM = re.compile(r"[0-9a-f]{16}-[0-9a-f]{8}-[0-9a-f]{12}")
_SUFFIX = ".moviola"
_READ_FLAGS = getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0)  # Windows has neither


def check_folder(folder: Path, game_file: Path | None) -> None:
    """Raise `InputError` unless the folder exists, and would share nothing that is private."""
    if not os.path.isdir(folder):  # noqa: PTH112, as this raises nothing
        cause = _("This is not a folder. Name one that you already share with the other players.")
        raise InputError(f"{folder}: {cause}")
    for private in filter(None, (data_folder(), game_file)):
        if private.resolve().is_relative_to(folder.resolve()):
            cause = _("This is inside the shared folder, where others could read your cards.")
            raise InputError(f"{private}: {cause}")


class SharedFolder:
    """Its methods work on the files that the last `scan` found. They may raise `OSError`."""

    def __init__(self, path: Path, notices: list[str]) -> None:
        """What the user should be told is added to `notices`, once."""
        self.path, self._notices = path, notices
        self._names: list[str] = []
        self._listed: set[str] = set()
        self._told: set[str] = set()
        self._scans = 0
        # By name: the version of the file that was read, and its packet or None.
        self._cache: dict[str, tuple[object, Any]] = {}

    @contextmanager
    def explaining_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise InputError(self.describe(error)) from None

    def describe(self, error: OSError) -> str:
        return f"{self.path}: {describe_os_error(error)}"

    def tell(self, notice: str) -> None:
        if notice not in self._told:
            self._told.add(notice)
            self._notices.append(notice)

    def scan(self) -> None:
        listed = set(os.listdir(self.path))  # noqa: PTH208, as Paths are slow to make
        if listed != self._listed:
            self._names = sorted(filter(_STEM.match, listed))
            # Sync tools keep their own files under hidden names.
            new = listed.difference(self._listed, self._names)
            self._tell_of_foreign(sorted(name for name in new if not name.startswith(".")))
            self._listed = listed
        self._scans += 1
        retries = self._scans % _SCANS_BEFORE_RETRY == 0
        self._cache = {
            name: (version, packet)
            for name, (version, packet) in self._cache.items()
            if name in listed and (packet or not retries)
        }

    def _tell_of_foreign(self, names: list[str]) -> None:
        if names:
            text = ngettext(
                "Ignored {name} in the shared folder: it is not Moviola's.",
                "Ignored {count} other files in the shared folder, such as {name}.",
                len(names),
            )
            self.tell(text.format(name=quoted(names[0]), count=len(names)))

    def read(self, channel: Channel[P]) -> dict[str, P]:
        """The channel's packets, by file name."""
        names = (name for name in self._names if name.startswith(channel.name))
        return {name: packet for name in names if (packet := self._packet(channel, name))}

    def _packet(self, channel: Channel[P], name: str) -> P | None:
        with suppress(FileNotFoundError):  # its writer has just replaced it
            found = (self.path / name).lstat()
            version = found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns
            if name not in self._cache or self._cache[name][0] != version:
                self._cache[name] = version, self._read_file(channel, name, found)
            packet: P | None = self._cache[name][1]
            return packet
        return None

    def _read_file(self, channel: Channel[P], name: str, found: os.stat_result) -> P | None:
        def opener(path: str, flags: int) -> int:
            return os.open(path, flags | _READ_FLAGS)  # the file may have changed since `lstat`

        if not S_ISREG(found.st_mode):
            cause = _("It is a link, or not a regular file.")
        elif found.st_size > channel.max_size:
            cause = _("It is too large.")
        else:
            cause = _("It is damaged, forged, or has not fully arrived.")
            try:
                with open(self.path / name, "rb", opener=opener) as file:
                    if packet := channel.decrypt(file.read(found.st_size) or b""):
                        return packet
            except FileNotFoundError:
                raise
            except OSError as error:
                cause = describe_os_error(error)
        text = _("Ignored {name} in the shared folder. {cause}")
        self.tell(text.format(name=quoted(name), cause=cause))
        return None

    def publish(
        self, channel: Channel[P], author: str, packet: P | None, least_size: int = 0
    ) -> None:
        """Leave this packet, or none, as the author's only file in the channel.

        Nothing is written if the packet is there already and intact.
        """
        prefix = f"{channel.name}-{author}-"
        own = {name: self._packet(channel, name) for name in self._names if name.startswith(prefix)}
        kept = next((name for name, found in own.items() if packet and found == packet), None)
        if packet and not kept:
            self._write(prefix, channel.encrypt(packet, least_size))
        for name, found in own.items():
            # A file that is unreadable and has been renamed may be somebody else's.
            if name != kept and (found or _STEM.fullmatch(name.removesuffix(_SUFFIX))):
                self.remove(name)

    def _write(self, prefix: str, data: bytes) -> None:
        partial = self.path / f".{prefix}partial"
        partial.unlink(missing_ok=True)
        with partial.open("xb") as file:
            file.write(data)
        name = f"{prefix}{token_hex(6)}{_SUFFIX}"
        partial.rename(self.path / name)
        self._names.append(name)
        self._listed.add(name)

    def remove(self, name: str) -> None:
        with suppress(OSError):  # it is tried again after the next scan
            if S_ISREG((self.path / name).lstat().st_mode):
                (self.path / name).unlink()
