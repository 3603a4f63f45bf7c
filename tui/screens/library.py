"""The saved games and the examples: to filter, open, resume or share."""

from asyncio import to_thread
from pathlib import Path

from rich.text import Text
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import DataTable, Input, Static

from moviola.core.language import N_, _
from moviola.core.text import fold, printable
from moviola.replays.play.starting import take_up
from moviola.replays.store import library
from moviola.replays.store.library import Entry
from moviola.replays.store.loading import load
from moviola.tui.screens.dialogs import Ask
from moviola.tui.screens.files import share, typed_path
from moviola.tui.screens.page import Page
from moviola.tui.screens.viewer.viewer import Viewer
from moviola.tui.shell import SitDown
from moviola.tui.widgets.canvas import fit
from moviola.tui.widgets.key_bar import key
from moviola.tui.widgets.title_bar import TitleBar

STATUSES = {
    "finished": N_("finished"),
    "unfinished": N_("unfinished"),
    "disputed": N_("disputed"),
    "copy": N_("one seat"),
    "unreadable": N_("unreadable"),
}


class Library(Page):
    AUTO_FOCUS = "DataTable"
    BINDINGS = [
        key("enter", "open", N_("open"), N_("Step through the game"), priority=True),
        key("r", "resume", N_("resume"), N_("Go on with the game")),
        key("s", "share", N_("share"), N_("Write a copy to send")),
        key("slash", "filter", N_("filter"), N_("Filter by player, rules, date or state")),
        key("f", "file", N_("other file"), N_("Open a replay or score sheet from elsewhere")),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._entries: list[Entry] = []
        self._shown: list[Entry] = []

    def about(self) -> str:
        return _("Your games are kept in {folder}").format(folder=library.games_folder())

    def body(self) -> ComposeResult:
        yield TitleBar(_("Library"))
        yield Input(placeholder=_("Filter by player, rules, date or state"), compact=True)
        yield DataTable(cursor_type="row", zebra_stripes=True)
        yield Static(id="path")

    def on_screen_resume(self) -> None:
        self.pursue(self._read, "reading")

    async def _read(self) -> None:
        paths, entries = [*library.saved_games(), *library.examples()], list[Entry]()
        for start in range(0, len(paths), 50):
            entries += await to_thread(list, library.entries(paths[start : start + 50]))
            self._entries = entries
            self._fill()

    def _cells(self, entry: Entry) -> list[str]:
        date = _("example") if library.is_example(entry.path) else f"{entry.date:%Y-%m-%d %H:%M}"
        return [
            date,
            entry.rules,
            ", ".join(entry.players),
            _(STATUSES[entry.status]),
            entry.outcome,
        ]

    def _fill(self) -> None:
        table, words = self.query_one(DataTable), fold(self.query_one(Input).value).split()
        row, spare = table.cursor_row, max(self.size.width - 47, 30)
        widths = 16, 9, spare * 3 // 5, 11, spare - spare * 3 // 5
        table.clear(columns=True)
        for heading, width in zip(
            (_("date"), _("rules"), _("players"), _("state"), _("result")), widths, strict=True
        ):
            table.add_column(heading, width=width)
        self._shown = []
        for entry in self._entries:
            cells = self._cells(entry)
            if all(word in fold(" ".join([*cells, entry.path.name])) for word in words):
                self._shown.append(entry)
                table.add_row(
                    *(Text(fit(printable(c), w)) for c, w in zip(cells, widths, strict=True))
                )
        table.move_cursor(row=row)
        self.on_data_table_row_highlighted()

    @property
    def _entry(self) -> Entry | None:
        row = self.query_one(DataTable).cursor_row
        return self._shown[row] if row < len(self._shown) else None

    def on_data_table_row_highlighted(self) -> None:
        entry = self._entry
        text = f"{entry.path.name} · {entry.result}" if entry else _("No game matches.")
        self.query_one("#path", Static).update(Content(printable(text)))
        self.refresh_bindings()

    def on_input_changed(self) -> None:
        self._fill()

    def on_input_submitted(self) -> None:
        self.query_one(DataTable).focus()

    def on_data_table_row_selected(self) -> None:
        self.action_open()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("open", "share", "resume"):
            entry = self._entry if self._shown and not isinstance(self.focused, Input) else None
            return entry is not None and (action != "resume" or entry.status == "unfinished")
        return True

    def action_filter(self) -> None:
        self.query_one(Input).focus()

    def action_open(self) -> None:
        self.converse(self._open(self._entry.path if self._entry else None))

    def action_file(self) -> None:
        self.converse(self._open(None))

    async def _open(self, path: Path | None) -> None:
        if path is None and (answer := await self.ask(Ask(_("Open"), "", (_("File"), "")))):
            path = typed_path(answer[0])
        if path:
            self.app.push_screen(Viewer(load(path), from_start=True))

    def action_resume(self) -> None:
        async def resume(path: Path) -> None:
            self.post_message(SitDown(take_up(load(path))))

        if self._entry:
            self.converse(resume(self._entry.path))

    def action_share(self) -> None:
        async def send(path: Path) -> None:
            await share(self, load(path))

        if self._entry:
            self.converse(send(self._entry.path))
