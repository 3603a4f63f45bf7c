"""The home screen. To start quickly, it imports another screen only when that is chosen."""

from asyncio import sleep, to_thread
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from moviola.core.registry import GAMES, find_game, rule_set_title
from moviola.core.translation import N_, _
from moviola.replays.store.folders import has_games
from moviola.tui.screens.base_screen import BaseScreen
from moviola.tui.widgets.key_bar import key

if TYPE_CHECKING:
    from moviola.replays.library.entry import LibraryEntry

_REFRESH_SECONDS = 10  # a move may arrive in a shared folder while this screen is open
_TURN = "turn:"  # starts the id of a game that waits for the user; its path follows

# Each choice's label and description. "Continue" is described by the game that it would open.
_MENU = {
    **GAMES,
    "continue": (N_("Continue"), ""),
    "host": (N_("Host a table"), N_("Play a friend on another machine")),
    "join": (N_("Join a table"), N_("With the line that a friend sent you")),
    "record": (N_("Referee a real table"), N_("A dispute to settle, or an evening's score")),
    "practice": (N_("Practice"), N_("Your own mistakes, to make again")),
    "learn": (N_("Learn"), N_("Short lessons, played at the table")),
    "library": (N_("Library"), N_("Your games, and examples to step through")),
    "rules": (N_("Rules"), N_("How to play, and the rule book")),
    "settings": (N_("Settings"), N_("Name, language, theme and pace")),
}

_CARDS = zip("MOVIOLA", "♠♥♣♦♠♥♣", strict=True)
_LETTERS = [(letter, suit, "#c62828" if suit in "♥♦" else "#1c1c1c") for letter, suit in _CARDS]


def _logo() -> Content:
    def row(shape: str) -> Content:
        return Content(" ").join(
            Content.styled(shape.format(letter, suit), "#9a958a on #fbf8ef").stylize(
                f"bold {colour}", 1, 6
            )
            if "{" in shape
            else Content.styled(shape, "#9a958a on #fbf8ef")
            for letter, suit, colour in _LETTERS
        )

    return Content("\n").join(
        map(row, ("╭─────╮", "│{1}    │", "│  {0}  │", "│    {1}│", "╰─────╯"))
    )


def _describe(entry: "LibraryEntry") -> str:
    from moviola.replays.story.player_names import screen_names

    return f"{rule_set_title(entry.rules)} · {', '.join(screen_names(entry.players))}"


class Home(BaseScreen):
    DEFAULT_CSS = """
    Home.low.has-turns #logo { display: none; }
    Home #menu { max-height: 85%; }
    """
    BINDINGS = [
        key("enter", "choose", N_("choose"), N_("Open what is highlighted"), priority=True),
        key("q", "leave", N_("quit"), N_("Leave Moviola")),
    ]

    _unfinished: Path | None = None

    def about(self) -> str:
        return _(
            "Moviola is a card table and a referee. Every game is saved as it is played, and can "
            "be stepped through afterwards with the reason for every point. If the games are new "
            "to you, begin with Learn. Ctrl+P opens the command palette."
        )

    def body(self) -> ComposeResult:
        with Vertical(id="welcome"):
            yield Static(_logo(), id="logo")
            yield Static(id="motto")
            yield OptionList(id="menu", compact=True)

    def on_mount(self) -> None:
        self.set_interval(_REFRESH_SECONDS, self._look_again)

    def _look_again(self) -> None:
        if self.is_current:
            self.run_exclusive(self._find_turns, "turns")

    def on_screen_resume(self) -> None:
        self.query_one("#motto", Static).update(_("A card table and referee"))
        self._list_choices("", [])
        self.run_exclusive(self._find_unfinished, "reading")

    async def _find_unfinished(self) -> None:
        await sleep(0.05)  # let the menu be drawn before the search begins
        from moviola.replays.library.remote_games import latest_joined

        found = filter(None, (await self.app.latest_unfinished(), await to_thread(latest_joined)))
        entry = max(found, key=lambda each: each.stamp, default=None)
        self._unfinished = entry.path if entry else None
        if entry:
            self._list_choices(_describe(entry), [])
        await self._find_turns()

    async def _find_turns(self) -> None:
        from moviola.replays.library.remote_games import your_turns

        unfinished, listed = self._choices
        if (turns := await to_thread(your_turns)) != listed:
            self._list_choices(unfinished, turns)

    def _list_choices(self, unfinished: str, turns: Sequence["LibraryEntry"]) -> None:
        self._choices = unfinished, turns
        self.set_class(bool(turns), "has-turns")
        options = []
        for turn in turns:
            text = Content.assemble((f" {_('Your turn'):<24}", "bold"), _describe(turn))
            options.append(Option(text.truncate(72, ellipsis=True), f"{_TURN}{turn.path}"))
        entries = _MENU if has_games() else {"learn": _MENU["learn"], **_MENU}
        for id, (label, note) in entries.items():
            note = _(note) or unfinished
            text = Content.assemble((f" {_(label):<24}", "bold"), (note, "dim"))
            options.append(Option(text.truncate(72, ellipsis=True), id, disabled=not note))
        menu = self.query_one(OptionList)
        # A cursor on the first line stays there, so that Enter opens a game that is waiting.
        chosen = None if turns and menu.highlighted == 0 else menu.highlighted_option
        menu.set_options(options)
        ids = [option.id for option in options]
        menu.highlighted = ids.index(chosen.id) if chosen and chosen.id in ids else 0

    def action_choose(self) -> None:
        self.query_one(OptionList).action_select()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.run_dialogs(self._open(event.option.id or ""))

    async def _open(self, choice: str) -> None:
        match choice:
            case "continue":
                from moviola.tui.screens.resuming import go_on_with

                if self._unfinished:
                    await go_on_with(self, self._unfinished)
            case _ if choice.startswith(_TURN):
                from moviola.tui.screens.resuming import go_on_with

                await go_on_with(self, Path(choice.removeprefix(_TURN)))
            case "host" | "join":
                from moviola.tui.screens.network.host_and_join import host_a_table, join_a_table

                await (host_a_table if choice == "host" else join_a_table)(self)
            case "record":
                from moviola.tui.screens.record.start import RealTable

                self.app.push_screen(RealTable())
            case "practice":
                from moviola.tui.screens.practice import Practice

                self.app.push_screen(Practice())
            case "learn":
                from moviola.tui.screens.lessons import Lessons

                self.app.push_screen(Lessons())
            case "library":
                from moviola.tui.screens.library import Library

                self.app.push_screen(Library())
            case "rules":
                from moviola.tui.screens.rule_book import RuleBook

                self.app.push_screen(RuleBook())
            case "settings":
                from moviola.tui.screens.preferences import Preferences

                self.app.push_screen(Preferences())
            case game:
                from moviola.tui.screens.new_game import NewGame

                self.app.push_screen(NewGame(find_game(game)))
