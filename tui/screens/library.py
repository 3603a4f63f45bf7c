"""The saved games and the examples: to filter, open, resume or share."""

from asyncio import sleep, to_thread
from itertools import chain, islice
from pathlib import Path

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Input, Static

from moviola.core.translation import N_, _
from moviola.core.user_text import fold
from moviola.replays.play.open_game import open_game
from moviola.replays.store import library
from moviola.replays.store.folders import games_folder
from moviola.replays.store.index import LibraryIndex
from moviola.replays.store.library_entry import LibraryEntry, refereed_entry
from moviola.replays.workers import Workers
from moviola.tui.screens.base_screen import BaseScreen
from moviola.tui.screens.dialogs import InputDialog
from moviola.tui.screens.file_dialogs import share, typed_path
from moviola.tui.screens.library_rows import LibraryList, LibraryRow
from moviola.tui.screens.resuming import go_on_with
from moviola.tui.screens.viewer.viewer import Viewer
from moviola.tui.widgets.key_bar import key
from moviola.tui.widgets.title_bar import TitleBar

_FEW = 30  # more files than this are refereed by other processes, and this many at a time


def _list_rows(index: LibraryIndex) -> list[LibraryRow]:
    saved, examples = library.saved_and_examples()
    return [
        *(LibraryRow(stamp, index.get(stamp)) for stamp in saved),
        *(LibraryRow(stamp, index.get(stamp), example=True) for stamp in examples),
    ]


class Library(BaseScreen):
    AUTO_FOCUS = "LibraryList"
    BINDINGS = [
        key("enter", "open", N_("open"), N_("Step through the game"), priority=True),
        key("r", "resume", N_("resume"), N_("Go on with the game")),
        key("s", "share", N_("share"), N_("Write a copy to send")),
        key("slash", "filter", N_("filter"), N_("Filter by player, rules, date or state")),
        key("f", "file", N_("other file"), N_("Open a replay or score sheet from elsewhere")),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._rows: list[LibraryRow] = []

    def about(self) -> str:
        return _("Your games are kept in {folder}").format(folder=games_folder())

    def body(self) -> ComposeResult:
        yield TitleBar(_("Library"))
        yield Input(placeholder=_("Filter by player, rules, date or state"), compact=True)
        yield LibraryList()
        yield Static(id="path")

    def on_screen_resume(self) -> None:
        self.run_exclusive(self._read, "reading")

    def on_screen_suspend(self) -> None:
        self.workers.cancel_group(self, "reading")

    async def _read(self) -> None:
        """Show the list at once, from the index or first lines; then verify each file."""
        index = await to_thread(LibraryIndex)
        self._rows = await to_thread(_list_rows, index)
        self._filter()
        unread = [row for row in self._rows if row.known is None]
        with index, Workers(1 if len(unread) <= _FEW else 2) as workers:
            await self._prepare_filter()
            while unread:
                self.query_one(TitleBar).show(self._title(len(unread)))
                due = (row for row in chain(self._list.in_view, unread) if row.known is None)
                batch = list(dict.fromkeys(islice(due, _FEW)))
                found = await to_thread(
                    list, workers.map(refereed_entry, [row.stamp for row in batch])
                )
                for row, entry in zip(batch, found, strict=True):
                    row.set_entry(index.add(entry))
                unread = [row for row in unread if row.known is None]
                self._filter()
        self.query_one(TitleBar).show(self._title(0))

    async def _prepare_filter(self) -> None:
        """Compute each row's words, pausing often so that keys are still handled."""
        await sleep(0.05)  # the rows are drawn first
        for at, row in enumerate(self._rows):
            if row.search_text and at % 100 == 99:
                await sleep(0.001)

    def _title(self, unread: int) -> str:
        left = _("{count} still to read").format(count=unread)
        return f"{_('Library')} · {left}" if unread > _FEW else _("Library")

    @property
    def _list(self) -> LibraryList:
        return self.query_one(LibraryList)

    @property
    def _entry(self) -> LibraryEntry | None:
        row = self._list.current
        return row.entry if row else None

    def _filter(self) -> None:
        rows = self._rows
        for word in fold(self.query_one(Input).value).split():
            rows = [row for row in rows if word in row.search_text]
        self._list.show(rows)

    def on_library_list_highlighted(self) -> None:
        row = self._list.current
        text = row.detail() if row else _("No game matches.")
        self.query_one("#path", Static).update(Content(text), layout=False)
        self.refresh_bindings()

    def on_input_changed(self) -> None:
        self._filter()

    def on_input_submitted(self) -> None:
        self._list.focus()

    def on_library_list_chosen(self) -> None:
        self.action_open()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("open", "share", "resume"):
            entry = self._entry if self._rows and not isinstance(self.focused, Input) else None
            playable = entry is not None and entry.status in ("unfinished", "unread")
            return playable if action == "resume" else entry is not None
        return True

    def action_filter(self) -> None:
        self.query_one(Input).focus()

    def action_open(self) -> None:
        self.run_dialogs(self._open(self._entry.path if self._entry else None))

    def action_file(self) -> None:
        self.run_dialogs(self._open(None))

    async def _open(self, path: Path | None) -> None:
        if path is None and (answer := await self.ask(InputDialog(_("Open"), "", (_("File"), "")))):
            path = typed_path(answer[0])
        if path:
            self.app.push_screen(Viewer(open_game(path), from_start=True))

    def action_resume(self) -> None:
        if self._entry:
            self.run_dialogs(go_on_with(self, self._entry.path))

    def action_share(self) -> None:
        async def send(path: Path) -> None:
            await share(self, open_game(path).replay)

        if self._entry:
            self.run_dialogs(send(self._entry.path))
