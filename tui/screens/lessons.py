"""The menu of lessons, with a tick for each that is finished."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.content import Content

from moviola.core.game import AnyGame
from moviola.core.registry import GAMES, find_game
from moviola.core.translation import _
from moviola.replays.lessons.lesson import Lesson, lessons_of
from moviola.replays.lessons.lesson_session import LessonSession
from moviola.replays.play.session import Session
from moviola.replays.store import progress
from moviola.tui.base_app import FollowUp
from moviola.tui.screens.menu_screen import MenuScreen
from moviola.tui.screens.new_game import NewGame
from moviola.tui.screens.table.table_screen import TableScreen
from moviola.tui.widgets.menu import Entry, tick
from moviola.tui.widgets.title_bar import TitleBar


def _entry(number: int, lesson: Lesson, is_finished: bool) -> Entry:
    label = Content.assemble(tick(is_finished), f"{number:>2}  {_(lesson.title)}")
    if lesson.idea:
        return Entry(lesson.id, label, _("Strategy: how to play well. It leads into puzzles."))
    return Entry(lesson.id, label, _("The rules: how the game is played."))


class Lessons(MenuScreen):
    def __init__(self, games: Sequence[AnyGame] = ()) -> None:
        """By default, those of every game."""
        self._courses = {game: lessons_of(game) for game in games or map(find_game, GAMES)}
        super().__init__(columns=len(self._courses))

    def about(self) -> str:
        return _(
            "Each lesson is a few moves at the real table. A √ marks those that you have done."
        )

    def body(self) -> ComposeResult:
        yield TitleBar(_("Lessons"))
        yield from super().body()

    def on_mount(self) -> None:
        finished = progress.completed(progress.LESSONS)
        courses = self._courses.values()
        self._show(max(courses, key=lambda course: sum(it.id in finished for it in course)))

    def _show(self, course: Sequence[Lesson]) -> None:
        """The cursor goes to the first of those lessons that is still to do."""
        finished = progress.completed(progress.LESSONS)
        self.menu.show(
            {
                _(game.title): [_entry(n, it, it.id in finished) for n, it in enumerate(lessons, 1)]
                for game, lessons in self._courses.items()
            }
        )
        self.menu.highlight(next((it for it in course if it.id not in finished), course[0]).id)

    async def open(self, choice: str) -> None:
        game, course = next(
            (game, lessons[at:])
            for game, lessons in self._courses.items()
            for at, lesson in enumerate(lessons)
            if lesson.id == choice
        )

        async def play() -> None:
            self.app.push_screen(NewGame(game))

        def follow_pupil(_last: Session) -> None:
            if self.menu.is_attached:  # it is not if the app is closing
                self._show(course)

        session = LessonSession(game, course, self.app.settings.player)
        afterwards = FollowUp(_(game.title), play)
        self.app.push_screen(TableScreen(session, [afterwards], follow_pupil))
