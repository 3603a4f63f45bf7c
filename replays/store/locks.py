"""One writer to a file, on every system, without keeping its readers out."""

import errno
import sys
from io import FileIO

_NO_LOCKS = errno.ENOLCK, errno.ENOSYS, errno.EINVAL, errno.ENOTSUP, errno.EOPNOTSUPP


class HeldError(OSError):
    """Another program is writing the file."""


if sys.platform == "win32":
    import msvcrt

    def _take(file: FileIO) -> None:
        # Windows lets nobody else read the bytes that are locked, so lock one that no file has.
        file.seek(2**30)
        try:
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        finally:
            file.seek(0)

else:
    import fcntl

    def _take(file: FileIO) -> None:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


def lock(file: FileIO) -> None:
    """Until the file is closed. On a filesystem that has no locks, nothing happens."""
    try:
        _take(file)
    except OSError as error:
        if error.errno not in _NO_LOCKS:
            raise HeldError from None
