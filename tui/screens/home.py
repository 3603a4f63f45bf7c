"""The first screen. It imports the others only when they are chosen, to appear at once."""

from asyncio import sleep, to_thread
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from moviola.core.language import N_, _
from moviola.core.registry import GAMES, find_game
from moviola.tui.screens.page import Page
from moviola.tui.shell import SitDown
from moviola.tui.widgets.key_bar import key

_CARDS = zip("MOVIOLA", "♠♥♣♦♠♥♣", strict=True)
_LETTERS = [(letter, suit, "#c62828" if suit in "♥♦" else "#1c1c1c") for letter, suit in _CARDS]


def _logo() -> Content:
    def row(shape: str) -> Content:
        return Content(" ").join(
            Content.styled(shape.format(letter, suit), "#9a958a on #fbf8ef").stylize(
                f"bold {ink}", 1, 6
            )
            if "{" in shape
            else Content.styled(shape, "#9a958a on #fbf8ef")
            for letter, suit, ink in _LETTERS
        )

    return Content("\n").join(
        map(row, ("╭─────╮", "│{1}    │", "│  {0}  │", "│    {1}│", "╰─────╯"))
    )


class Home(Page):
    BINDINGS = [
        key("enter", "choose", N_("choose"), N_("Open what is highlighted"), priority=True),
        key("q", "leave", N_("quit"), N_("Leave Moviola")),
    ]

    _unfinished: Path | None = None

    def about(self) -> str:
        return _(
            "Moviola is a card table and a referee. Every game is saved as it is played, and can "
            "be stepped through afterwards with the reason for every point. If the games are new "
            "to you, the library has examples to watch. Ctrl+P opens the command palette."
        )

    def body(self) -> ComposeResult:
        with Vertical(id="welcome"):
            yield Static(_logo(), id="logo")
            yield Static(id="motto")
            yield OptionList(id="menu", compact=True)

    def on_screen_resume(self) -> None:
        self.query_one("#motto", Static).update(_("A card table and referee"))
        self._list_choices("")
        self.pursue(self._find_unfinished, "reading")

    async def _find_unfinished(self) -> None:
        await sleep(0.05)  # the menu is drawn first
        from moviola.replays.store.library import latest_unfinished
        from moviola.tui.widgets.names import screen_names

        entry = await to_thread(latest_unfinished)
        self._unfinished = entry.path if entry else None
        if entry:
            self._list_choices(f"{entry.rules} · {', '.join(screen_names(entry.players))}")

    def _list_choices(self, unfinished: str) -> None:
        def option(id: str, label: str, note: str) -> Option:
            text = Content.assemble((f" {label:<19}", "bold"), (note, "dim"))
            return Option(text.truncate(64, ellipsis=True), id, disabled=not note)

        menu = self.query_one(OptionList)
        at = menu.highlighted or 0
        menu.set_options(
            [
                *(option(game, _(label), _(note)) for game, (label, note) in GAMES.items()),
                option("continue", _("Continue"), unfinished),
                option("library", _("Library"), _("Your games, and examples to step through")),
                option("rules", _("Rules"), _("How to play, and the rule book")),
                option("settings", _("Settings"), _("Name, language, theme and pace")),
            ]
        )
        menu.highlighted = at

    def action_choose(self) -> None:
        self.query_one(OptionList).action_select()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.converse(self._open(event.option.id or ""))

    async def _open(self, choice: str) -> None:
        from moviola.replays.play.starting import resume
        from moviola.tui.screens import library, new_game, preferences, rule_book

        if choice in GAMES:
            self.app.push_screen(new_game.NewGame(find_game(choice)))
        elif choice == "library":
            self.app.push_screen(library.Library())
        elif choice == "rules":
            self.app.push_screen(rule_book.RuleBook())
        elif choice == "settings":
            self.app.push_screen(preferences.Preferences())
        elif self._unfinished:
            self.post_message(SitDown(resume(self._unfinished)))
