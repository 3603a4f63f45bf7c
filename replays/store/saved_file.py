"""A file that is kept up to date with something in memory: a game in play, or a score sheet."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import mkdtemp

from moviola.core.errors import InputError
from moviola.core.translation import _
from moviola.replays.store.folders import add_to_library


class SavedFile(ABC):
    """A failed write interrupts nothing. It is noted in `save_error`, and tried again."""

    save_error: str | None = None  # why the file is out of date

    @property
    @abstractmethod
    def path(self) -> Path | None: ...

    @property
    def is_saved(self) -> bool:
        return self.path is not None and not self.save_error

    def save_as(self, path: Path, overwrite: bool = False) -> None:
        """Write everything there, and use that file from now on. Raises `InputError`."""
        self._write_all(path, overwrite)
        self.save_error = None

    @abstractmethod
    def close(self) -> None:
        """Try once more to write what is unsaved, and release the file."""

    @abstractmethod
    def _write_all(self, path: Path, overwrite: bool) -> None: ...

    @abstractmethod
    def _rescue_path(self) -> Path:
        """A free name in the games folder."""

    @abstractmethod
    def _saved_message(self) -> str: ...

    @contextmanager
    def _recording_save_error(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.save_error = str(error)
        else:
            self.save_error = None

    def close_and_report(self) -> str:
        """Close the file, and say where it is. A `save_error` means changes were lost."""
        self.close()
        if first_error := self.save_error:
            self._rescue()
        if self.save_error:
            lost = _("The latest moves are lost: no copy could be saved anywhere else.")
            return f"{first_error} {lost}"
        return self._saved_message() if self.is_saved else ""

    def _rescue(self) -> None:
        """Save a copy in the games folder or, failing that, in the temporary folder."""
        path = self._rescue_path()
        with suppress(InputError, OSError):
            try:
                self.save_as(path)
            except InputError:
                path = Path(mkdtemp(prefix="moviola-")) / path.name
                self.save_as(path)
            self.close()
            add_to_library(path)
