"""The home screen. To start quickly, it imports another screen only when that is chosen."""

from asyncio import sleep, to_thread
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from moviola.core.registry import GAMES, find_game, rule_set_title
from moviola.core.translation import N_, _
from moviola.replays.lessons.attempts import Attempt, attempts
from moviola.replays.store.folders import has_games
from moviola.replays.store.progress import LESSONS, completed
from moviola.tui.screens.menu_screen import MenuScreen
from moviola.tui.widgets.key_bar import key
from moviola.tui.widgets.menu import Entry

if TYPE_CHECKING:
    from moviola.replays.library.entry import LibraryEntry

_REFRESH_SECONDS = 10  # a move may arrive in a shared folder while this screen is open
_LATEST_GAMES = 10  # the player's usual game and opponents are taken from this many

# By group: each entry's id, label and description.
_MENU = {
    N_("Play"): {
        **GAMES,
        "friend": (N_("With a friend"), N_("Host a table on this machine, or join a friend's")),
    },
    N_("Learn"): {
        "lessons": (N_("Lessons"), N_("The rules and then strategy, played at the table")),
        "puzzles": (N_("Puzzles"), N_("Today's puzzle, and others that suit you")),
        "rules": (N_("Rules"), N_("How to play, and the rule book")),
    },
    N_("Review"): {
        "library": (N_("Library"), N_("Your games, and examples to step through")),
        "practice": (N_("Practice"), N_("Your own mistakes, to make again")),
        "record": (N_("Referee a real table"), N_("A dispute to settle, or an evening's score")),
    },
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


def _lead(id: str, label: str, subject: str, note: str) -> Entry:
    return Entry(id, Content.assemble((f"{label:<23} ", "bold"), subject), note)


def _game_lead(action: str, entry: "LibraryEntry", label: str, note: str) -> Entry:
    from moviola.replays.story.player_names import screen_names

    game = f"{rule_set_title(entry.rules)} · {', '.join(screen_names(entry.players))}"
    return _lead(f"{action} {entry.path}", label, game, note)


class Home(MenuScreen):
    DEFAULT_CSS = "Home.low.has-turns #logo { display: none; }"
    BINDINGS = [
        key("s", "settings", N_("settings"), N_("Name, language, theme and pace")),
        key("q", "leave", N_("quit"), N_("Leave Moviola")),
    ]

    def __init__(self) -> None:
        super().__init__(columns=len(_MENU))
        self._turns: Sequence[LibraryEntry] = ()  # the games that wait for the user
        self._unfinished: LibraryEntry | None = None
        self._against_bots: Sequence[LibraryEntry] = ()  # the latest first
        self._attempts: Sequence[Attempt] = ()  # at puzzles

    def about(self) -> str:
        return _(
            "Moviola is a card table and a referee. Every game is saved as it is played, and can "
            "be stepped through afterwards with the reason for every point. If the games are new "
            "to you, begin with the lessons. Ctrl+P opens the command palette."
        )

    def above_menu(self) -> ComposeResult:
        yield Static(_logo(), id="logo")
        yield Static(id="motto")

    def on_mount(self) -> None:
        self.set_interval(_REFRESH_SECONDS, self._look_again)

    def on_screen_resume(self) -> None:
        self.query_one("#motto", Static).update(_("A card table and referee"))
        self._turns, self._unfinished, self._attempts = (), None, attempts()
        self._show()
        if not self.focused:
            self.menu.highlight(self._suggestion().id)
        self.run_exclusive(self._find_games, "reading")

    # What to lead with.

    def _look_again(self) -> None:
        if self.is_current:
            self.run_exclusive(self._find_turns, "turns")

    async def _find_games(self) -> None:
        await sleep(0.05)  # let the menu be drawn before the search begins
        from moviola.replays.library.remote_games import latest_joined
        from moviola.replays.library.saved_games import latest

        found = filter(None, (await self.app.latest_unfinished(), await to_thread(latest_joined)))
        self._unfinished = max(found, key=lambda each: each.stamp, default=None)
        self._show()
        games = await to_thread(latest, _LATEST_GAMES)
        self._against_bots = [it for it in games if 0 < len(it.bots) == len(it.players) - 1]
        self._show()
        await self._find_turns()

    async def _find_turns(self) -> None:
        from moviola.replays.library.remote_games import your_turns

        if (turns := await to_thread(your_turns)) != self._turns:
            self._turns = turns
            self._show()

    def _suggestion(self) -> Entry:
        """The lessons for a newcomer. Otherwise today's puzzle, and after that another game."""
        tried = self._attempts
        if not (has_games() or tried):
            label = _("Go on learning") if completed(LESSONS) else _("Start here")
            note = _(_MENU["Learn"]["lessons"][1])
            return _lead("lessons ", label, _("Lessons"), note)
        if not tried or tried[-1].day != date.today():
            subject = _("A minute's practice")
            return _lead("daily ", _("Today's puzzle"), subject, _("The same for everyone today."))
        if self._against_bots and not self._unfinished:
            note = _("Play again, with the same players and rules")
            return _game_lead("again", self._against_bots[0], _("Play again"), note)
        return _lead("puzzles ", _("More puzzles"), _("Chosen to suit you"), "")

    def _show(self) -> None:
        note = _("Go on with this game")
        lead = [_game_lead("turn", entry, _("Your turn"), note) for entry in self._turns]
        if self._unfinished:
            lead.append(_game_lead("continue", self._unfinished, _("Continue"), note))
        groups = {
            _(title): [Entry(id, _(label), _(note)) for id, (label, note) in entries.items()]
            for title, entries in _MENU.items()
        }
        self.set_class(bool(self._turns), "has-turns")
        self.menu.show(groups, [*lead, self._suggestion()])

    # Opening another screen.

    def action_settings(self) -> None:
        from moviola.tui.screens.preferences import Preferences

        self.app.push_screen(Preferences())

    async def open(self, choice: str) -> None:
        action, _space, path = choice.partition(" ")
        match action:
            case "continue" | "turn":
                from moviola.tui.screens.resuming import go_on_with

                await go_on_with(self, Path(path))
            case "again":
                from moviola.tui.screens.resuming import play_again

                play_again(self, Path(path))
            case "friend":
                from moviola.tui.screens.network.host_and_join import host_or_join

                await host_or_join(self)
            case "record":
                from moviola.tui.screens.record.start import RealTable

                self.app.push_screen(RealTable())
            case "practice":
                from moviola.tui.screens.practice import Practice

                self.app.push_screen(Practice())
            case "lessons":
                from moviola.tui.screens.lessons import Lessons

                self.app.push_screen(Lessons())
            case "puzzles" | "daily":
                from moviola.tui.screens.puzzles import Puzzles

                usual = next((find_game(entry.game) for entry in self._against_bots), None)
                self.app.push_screen(Puzzles(daily=action == "daily", usual=usual))
            case "library":
                from moviola.tui.screens.library import Library

                self.app.push_screen(Library())
            case "rules":
                from moviola.tui.screens.rule_book import RuleBook

                self.app.push_screen(RuleBook())
            case game:
                from moviola.tui.screens.new_game import NewGame

                self.app.push_screen(NewGame(find_game(game), self._last_opponent(game)))

    def _last_opponent(self, game: str) -> str:
        entries = (entry for entry in self._against_bots if entry.game == game)
        return next((level for entry in entries for level in entry.bots.values()), "")
