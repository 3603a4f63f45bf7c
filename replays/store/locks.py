"""A file lock that excludes other writers but not readers, on every system."""

import errno
import sys
from io import FileIO

_NO_LOCKS = errno.ENOLCK, errno.ENOSYS, errno.EINVAL, errno.ENOTSUP, errno.EOPNOTSUPP


class LockedError(OSError):
    """Another program is writing the file."""


if sys.platform == "win32":
    import msvcrt

    def _take(file: FileIO) -> None:
        # On Windows nobody else can read locked bytes, so lock one far past the end of the file.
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
    """Lock the file until it is closed. On a filesystem that has no locks, nothing happens."""
    try:
        _take(file)
    except OSError as error:
        if error.errno not in _NO_LOCKS:
            raise LockedError from None
