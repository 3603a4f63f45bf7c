"""The part of the app that screens use. It imports no screen, so that all can import it."""

from asyncio import to_thread
from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec.structs import replace
from textual import events
from textual.app import App
from textual.message import Message

from moviola.core.errors import InputError
from moviola.core.user_text import one_line, printable
from moviola.tui.input_queue import InputQueue
from moviola.tui.settings import Settings, save_settings

if TYPE_CHECKING:
    from moviola.replays.library.entry import LibraryEntry
    from moviola.replays.play.session import Session
    from moviola.replays.store.saved_file import SavedFile


COPIES_ON_CTRL_C = "copies-on-ctrl-c"
"""The CSS class of a screen on which Ctrl+C copies instead of quitting."""


class FollowUp(NamedTuple):
    """Something to do after a table has closed, on the screen that opened it."""

    label: str
    run: Callable[[], Awaitable[None]]


class OpenTable(Message):
    """Asks the app to open a table. The viewer cannot import the table, which imports it."""

    def __init__(self, session: "Session", follow_ups: Sequence[FollowUp] = ()) -> None:
        super().__init__()
        self.session, self.follow_ups = session, follow_ups


class BaseApp(App[None]):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        self.exit_message = ""  # printed after the app has closed
        self.save_errors: list[str] = []  # printed too: one for each game that could not be saved
        self.input_queue = InputQueue(self, super().on_event)
        self._terminal_title = ""

    async def on_event(self, event: events.Event) -> None:
        is_ctrl_c = isinstance(event, events.Key) and event.key == "ctrl+c"
        if is_ctrl_c and self.screen_stack and self.screen.has_class(COPIES_ON_CTRL_C):
            event = events.Key("super+c", None)  # Textual's other key for copying
        if isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            self.input_queue.put(event)
        else:
            await super().on_event(event)

    def set_terminal_title(self, title: str) -> None:
        """An empty title gives the terminal its own back."""
        was, self._terminal_title = self._terminal_title, title
        if self._driver and title != was:
            save, restore = "" if was else "\x1b[22;2t", "" if title else "\x1b[23;2t"
            self._driver.write(f"{save}\x1b]2;{one_line(title)}\x1b\\{restore}")

    def close_and_report(self, file: "SavedFile") -> None:
        message = file.close_and_report()
        if file.save_error:
            self.save_errors.append(message)
            self.notify(printable(message), severity="error", markup=False)
        else:
            self.exit_message = message

    async def latest_unfinished(self) -> "LibraryEntry | None":
        """Searches in a thread, which stops early if the app closes."""
        from moviola.replays.library.saved_games import latest_unfinished

        return await to_thread(latest_unfinished, lambda: self.is_running)

    def change_settings(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)
        try:
            save_settings(self.settings)
        except InputError as error:
            self.notify(str(error), severity="warning", markup=False)
