"""The saved games and the examples: to search, open, resume, share, retitle or put in the bin."""

from asyncio import to_thread
from pathlib import Path

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Input, Static

from moviola.core.errors import InputError
from moviola.core.translation import N_, _
from moviola.core.user_text import printable
from moviola.replays.library import saved_games
from moviola.replays.library.bin import bin_folder, binned_games, move_to_bin, restore
from moviola.replays.library.entry import FileVersion, LibraryEntry
from moviola.replays.library.index import LibraryIndex
from moviola.replays.library.saved_games import BATCH
from moviola.replays.play.joined_games import joined_game_at
from moviola.replays.play.open_game import open_game
from moviola.replays.store.annotations import set_title
from moviola.replays.store.folders import games_folder
from moviola.replays.story.player_names import screen_name
from moviola.tui.screens.base_screen import BaseScreen
from moviola.tui.screens.dialogs import ChoiceDialog, InputDialog
from moviola.tui.screens.file_dialogs import share, typed_path
from moviola.tui.screens.library_rows import LibraryList, LibraryRow
from moviola.tui.screens.resuming import go_on_with
from moviola.tui.screens.viewer.viewer import Viewer
from moviola.tui.widgets.key_bar import help_only_key, key
from moviola.tui.widgets.title_bar import TitleBar

_MOST_FOUND = 100  # games; listing thousands would make typing slow


class Library(BaseScreen):
    AUTO_FOCUS = "LibraryList"
    BINDINGS = [
        key("enter", "open", N_("open"), N_("Step through the game"), priority=True),
        key("r", "resume", N_("resume"), N_("Go on with the game")),
        key("s", "share", N_("share"), N_("Write a copy to send")),
        key("slash", "search", N_("search"), N_("Search by player, note, date or what happened")),
        key("t", "title", N_("title"), N_("Give the game a title")),
        key("d,delete", "bin", N_("to bin"), N_("Move the game to the bin")),
        key("b", "restore", N_("bin"), N_("Restore a game from the bin")),
        help_only_key("f", "file", N_("Open a replay or score sheet from elsewhere")),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._index = LibraryIndex()
        self._unlisted = 0  # games that match the search, beyond those listed
        self._saved: list[FileVersion] = []
        self._examples: list[FileVersion] = []
        self._entries: dict[FileVersion, LibraryEntry] = {}

    def about(self) -> str:
        return _("Your games are kept in {folder}").format(folder=games_folder())

    def body(self) -> ComposeResult:
        yield TitleBar(_("Library"))
        yield Input(
            placeholder=_("Search: a player, a title, a note, a date, capot, dispute…"),
            compact=True,
        )
        yield LibraryList()
        yield Static(id="path")

    def on_screen_resume(self) -> None:
        self.run_exclusive(self._read, "reading")

    def on_screen_suspend(self) -> None:
        self.workers.cancel_group(self, "reading")

    def on_unmount(self) -> None:
        self._index.close()

    async def _read(self) -> None:
        """Show the list at once, from the index or first lines; then index the other files."""
        self._saved, self._examples = await to_thread(saved_games.saved_and_examples)
        self._entries = await to_thread(self._index.entries)
        self._show_rows()
        unread = [stamp for stamp in self._saved + self._examples if stamp not in self._entries]
        with saved_games.workers_for(unread, jobs=2) as workers:
            while unread:
                self._show_progress(len(unread))
                in_view = {row.stamp for row in self._list.in_view}
                unread.sort(key=in_view.__contains__, reverse=True)
                batch, unread = unread[:BATCH], unread[BATCH:]
                entries = await to_thread(list, saved_games.fill(self._index, batch, workers))
                self._entries |= {entry.stamp: entry for entry in entries}
                self._show_rows()
        self._show_progress(0)

    def _show_progress(self, unread: int) -> None:
        left = _("{count} still to read").format(count=unread)
        self.query_one(TitleBar).show(f"{_('Library')} · {left}" if unread else _("Library"))

    @property
    def _list(self) -> LibraryList:
        return self.query_one(LibraryList)

    @property
    def _entry(self) -> LibraryEntry | None:
        row = self._list.current
        return row.entry if row else None

    def _show_rows(self) -> None:
        query, self._unlisted = self.query_one(Input).value.strip(), 0
        rows = self._matching_rows(query) if query else self._all_rows()
        self._list.show(rows, query)

    def _all_rows(self) -> list[LibraryRow]:
        saved = [LibraryRow(stamp, self._entries.get(stamp)) for stamp in self._saved]
        saved.sort(key=lambda row: row.known.date if row.known else row.stamp.date, reverse=True)
        return saved + [
            LibraryRow(s, self._entries.get(s), is_example=True) for s in self._examples
        ]

    def _matching_rows(self, query: str) -> list[LibraryRow]:
        games = self._index.search(query, self._saved + self._examples)
        self._unlisted = max(len(games) - _MOST_FOUND, 0)
        rows = [
            LibraryRow(match.entry.stamp, match.entry, match.entry.stamp in self._examples, match)
            for match in self._index.matches(query, games[:_MOST_FOUND], screen_name)
        ]
        return sorted(rows, key=lambda row: row.is_example)

    def on_library_list_highlighted(self) -> None:
        row = self._list.current
        text = row.detail() if row else _("No game matches. Only whole words are found.")
        if self._unlisted:
            more = _("{count} older games match too. Add a word.").format(count=self._unlisted)
            text = f"{more} · {text}"
        self.query_one("#path", Static).update(Content(text), layout=False)
        self.refresh_bindings()

    def on_input_changed(self) -> None:
        self._show_rows()

    def on_input_submitted(self) -> None:
        self._list.focus()

    def on_library_list_chosen(self) -> None:
        self.action_open()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action not in ("open", "share", "resume", "title", "bin"):
            return True
        if not self.is_mounted or isinstance(self.focused, Input) or not self._list.current:
            return False
        row = self._list.current
        if action == "resume":
            is_guest = row.entry.status == "copy" and joined_game_at(row.entry.path)
            return bool(is_guest) or row.entry.status in ("unfinished", "unread")
        return action in ("open", "share") or not row.is_example

    def action_search(self) -> None:
        self.query_one(Input).focus()

    def action_open(self) -> None:
        if row := self._list.current:
            self.run_dialogs(self._open(row.stamp.path, row.step))

    def action_file(self) -> None:
        async def ask_and_open() -> None:
            if answer := await self.ask(InputDialog(_("Open"), "", (_("File"), ""))):
                await self._open(typed_path(answer[0]))

        self.run_dialogs(ask_and_open())

    async def _open(self, path: Path, step: int | None = None) -> None:
        self.app.push_screen(Viewer(open_game(path), step, from_start=True))

    def action_resume(self) -> None:
        if self._entry:
            self.run_dialogs(go_on_with(self, self._entry.path))

    def action_share(self) -> None:
        async def send(path: Path) -> None:
            await share(self, open_game(path).replay)

        if self._entry:
            self.run_dialogs(send(self._entry.path))

    def action_title(self) -> None:
        async def ask_and_set(entry: LibraryEntry) -> None:
            dialog = InputDialog(_("The game's title"), "", (_("Title"), entry.title))
            if (answer := await self.ask(dialog)) and answer[0] != entry.title:
                set_title(entry.path, answer[0])
                self.on_screen_resume()

        if self._entry:
            self.run_dialogs(ask_and_set(self._entry))

    def action_bin(self) -> None:
        async def put_in_bin(path: Path) -> None:
            move_to_bin(path)
            self.show_message(
                _("{name} is in the bin. Press b to restore it.").format(name=path.name)
            )
            self.on_screen_resume()

        if self._entry:
            self.run_dialogs(put_in_bin(self._entry.path))

    def action_restore(self) -> None:
        async def choose_and_restore() -> None:
            if not (games := binned_games()):
                raise InputError(_("The bin is empty."))
            entries = await self.compute(lambda: saved_games.entries(game.path for game in games))
            options = [
                (printable(entry.title or entry.summary()), game)
                for entry, game in zip(entries, games, strict=False)
            ]
            text = _("Choose a game to restore. To empty the bin, delete {folder}")
            dialog = ChoiceDialog(_("The bin"), options, text.format(folder=bin_folder()))
            if game := await self.ask(dialog):
                self.show_message(_("Restored: {name}").format(name=restore(game).name))
                self.on_screen_resume()

        self.run_dialogs(choose_and_restore())
