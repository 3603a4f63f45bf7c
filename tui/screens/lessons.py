"""The menu of lessons."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from moviola.core.game import AnyGame
from moviola.core.registry import GAMES, find_game
from moviola.core.translation import N_, _
from moviola.replays.lessons.lesson import lessons_of
from moviola.replays.lessons.lesson_session import LessonSession
from moviola.replays.play.session import Session
from moviola.tui.base_app import FollowUp
from moviola.tui.screens.base_screen import BaseScreen
from moviola.tui.screens.new_game import NewGame
from moviola.tui.screens.table.table_screen import TableScreen
from moviola.tui.widgets.key_bar import key
from moviola.tui.widgets.title_bar import TitleBar


class Lessons(BaseScreen):
    CSS_PATH = "lessons.tcss"
    BINDINGS = [key("enter", "choose", N_("choose"), N_("Open what is highlighted"), priority=True)]

    def __init__(self, games: Sequence[AnyGame] = ()) -> None:
        """By default, those of every game."""
        super().__init__()
        self._courses = {game: lessons_of(game) for game in games or map(find_game, GAMES)}

    def about(self) -> str:
        return _("Each lesson is a few moves at the real table. Nothing is saved.")

    def body(self) -> ComposeResult:
        yield TitleBar(_("Lessons"))
        options: list[Option | None] = []
        for game, lessons in self._courses.items():
            options.append(Option(Content.styled(f" {_(game.title)}", "bold"), disabled=True))
            options += [
                Option(Content(f"   {at + 1}  {_(lesson.title)}"), f"{game.name} {at}")
                for at, lesson in enumerate(lessons)
            ]
            options.append(None)
        with Vertical(id="welcome"):
            yield Static(self.about(), id="motto")
            yield OptionList(*options[:-1], id="menu", compact=True)

    def action_choose(self) -> None:
        self.query_one(OptionList).action_select()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        name, at = (event.option.id or "").split()
        game = find_game(name)
        session = LessonSession(game, self._courses[game][int(at) :], self.app.settings.player)

        async def play() -> None:
            self.app.push_screen(NewGame(game))

        afterwards = FollowUp(_(GAMES[name][0]), play)
        self.app.push_screen(TableScreen(session, [afterwards], self._highlight))

    def _highlight(self, last: Session) -> None:
        """One lesson leads to the next, so the menu follows the pupil."""
        assert isinstance(last, LessonSession)
        at = self._courses[last.game].index(last.lesson)
        for menu in self.query(OptionList):  # there is none if the app is closing
            menu.highlighted = menu.get_option_index(f"{last.game.name} {at}")
