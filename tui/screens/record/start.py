"""The menu of the record screen: start a new score sheet, or open an earlier one."""

from pathlib import Path

from textual.app import ComposeResult
from textual.content import Content

from moviola.core.registry import GAMES, find_game
from moviola.core.translation import _
from moviola.core.user_text import one_line
from moviola.replays.library.entry import latest_first
from moviola.replays.model.header import check_players
from moviola.replays.play.open_game import open_draft
from moviola.replays.store.folders import saved_files
from moviola.replays.store.sheet_draft import Draft
from moviola.tui.game_plugins import sheet_form_of
from moviola.tui.screens.file_dialogs import ask_until_valid, typed_path
from moviola.tui.screens.menu_screen import MenuScreen
from moviola.tui.screens.record.recorder import Recorder
from moviola.tui.widgets.canvas import fit_name
from moviola.tui.widgets.menu import Entry
from moviola.tui.widgets.title_bar import TitleBar

RECENT = 8


def _recent_sheets() -> list[Path]:
    sheets = latest_first(file for file in saved_files() if not file.endswith(b".jsonl"))
    return [sheet.path for sheet in sheets[:RECENT]]


class RealTable(MenuScreen):
    CSS_PATH = Recorder.CSS_PATH

    def __init__(self, path: Path | None = None) -> None:
        """`path` is where a new sheet is to be kept."""
        super().__init__(columns=1)
        self._path = path
        self._sheets = [] if path else _recent_sheets()

    def about(self) -> str:
        return _(
            "For a game that was played with real cards. Enter as much of it as anyone remembers, "
            "and Moviola rules on that, or just keeps the score."
        )

    def body(self) -> ComposeResult:
        yield TitleBar(_("Referee a real table"))
        yield from super().body()

    def on_mount(self) -> None:
        def entry(id: str, label: str, subject: str) -> Entry:
            return Entry(id, Content.assemble((f"{label:<16}", "bold"), (subject, "dim")))

        entries = [
            entry(name, _(find_game(name).title), _(sheet_form_of(name).offer)) for name in GAMES
        ]
        if not self._path:
            entries.append(entry("file", _("Open a file"), _("A sheet to go on with, or a replay")))
        entries += [
            entry(str(at), _("Go on with"), fit_name(one_line(path.name), 52))
            for at, path in enumerate(self._sheets)
        ]
        self.menu.show({"": entries})
        self.menu.highlight(entries[0].id)

    async def open(self, choice: str) -> None:
        if choice.isdigit():
            draft: Draft | None = open_draft(self._sheets[int(choice)])
        else:
            draft = await (self._ask_for_file() if choice == "file" else self._begin(choice))
        if draft:
            self.app.switch_screen(Recorder(draft))

    async def _ask_for_file(self) -> Draft | None:
        return await ask_until_valid(
            self, _("Open a file"), "", {_("File"): ""}, lambda name: open_draft(typed_path(name))
        )

    async def _begin(self, game_name: str) -> Draft | None:
        def read(*names: str) -> Draft:
            needed = [name or letter for name, letter in zip(names[:least], "ABCD", strict=False)]
            players = check_players(game, [*needed, *filter(None, names[least:])])
            return Draft.blank(sheet_form_of(game_name).blank(players), self._path)

        game, text = find_game(game_name), _("Who played? Tab goes to the next name.")
        least, fields = game.seats[0], {str(seat + 1): "" for seat in range(game.seats[-1])}
        return await ask_until_valid(self, _("Players"), text, fields, read)
