"""The lessons: their menu, and the table at which one is played."""

from asyncio import Event
from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from moviola.core.events import Move
from moviola.core.game import AnyGame
from moviola.core.registry import GAMES, find_game
from moviola.core.translation import N_, _
from moviola.replays.lessons.lesson import Exercise, Lesson, lessons_of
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
        self.app.push_screen(self.table(find_game(name), self._courses[find_game(name)][int(at)]))

    def table(self, game: AnyGame, lesson: Lesson) -> "LessonTable":
        """The menu keeps the place, for whoever comes back to it."""
        menu, at = self.query_one(OptionList), self._courses[game].index(lesson)
        menu.highlighted = menu.get_option_index(f"{game.name} {at}")
        exercise = Exercise(game, lesson, 0, self.app.settings.player)
        return LessonTable(exercise, self, self._courses[game][at + 1 :])


class LessonTable(TableScreen):
    CSS_PATH = "lessons.tcss"
    BINDINGS = [
        key("h", "hint", N_("hint"), N_("Show the move that the lesson asks for")),
        key("q", "leave", N_("lessons"), N_("Go back to the list of lessons")),
    ]

    def __init__(self, exercise: Exercise, menu: Lessons, later: Sequence[Lesson]) -> None:
        super().__init__(exercise)
        self.exercise, self._menu, self._later = exercise, menu, later

    def panels(self) -> ComposeResult:
        yield Static(id="lesson")

    def heading(self) -> str:
        lesson = self.exercise.lesson
        return f"{_(lesson.title)} · {self.exercise.at + 1}/{len(lesson.task)}"

    def draw(self, active: bool = False, banner: str = "") -> None:
        super().draw(active, banner)
        exercise = self.exercise
        seen = self.shown == exercise.watcher.step or self.board.is_count()
        done = exercise.task.done if exercise.is_done and seen else ""
        panel = self.query_one("#lesson", Static)
        panel.set_class(bool(done), "done")
        panel.update(Content(_(done or exercise.task.say)), layout=False)

    def make(self, move: Move) -> None:
        if answer := self.exercise.objection(move):
            self.refuse(answer)
        else:
            self.exercise.found()
            super().make(move)

    async def at_rest(self) -> None:
        exercise = self.exercise
        if not exercise.is_done:
            return
        if exercise.task.done:
            await self.wait(self._way_on())
        if (following := exercise.following()) is exercise:
            return
        if following:
            screen: BaseScreen = LessonTable(following, self._menu, self._later)
        elif self._later:
            screen = self._menu.table(self.game, self._later[0])
        else:
            screen = NewGame(self.game)
        self.app.switch_screen(screen)
        await Event().wait()  # this table has no more to show, and is about to be closed

    def _way_on(self) -> str:
        if self.exercise.task is not self.exercise.lesson.task[-1]:
            return _("Press Enter, or click, to go on.")
        if not self._later:
            return _("That was the last lesson. Press Enter, or click, to play a real game.")
        text = _("Lesson done. Press Enter, or click, for the next: {title}.")
        return text.format(title=_(self._later[0].title))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "go_on" and self.waiting:  # even if the lesson's game is over
            return True
        if action == "hint":
            return self.board.scene.active
        return super().check_action(action, parameters)

    def action_hint(self) -> None:
        move = self.exercise.parse(self.exercise.task.move)
        self.board.suggest(move)
        self.say(_("Hint: {move}.").format(move=self.story.narrator.advise(move)), "active")
