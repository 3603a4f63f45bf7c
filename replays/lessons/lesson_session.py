"""The Session of a lesson: one set position, and the tasks that are played from it."""

import re
from collections import deque
from collections.abc import Sequence

from msgspec.structs import replace

from moviola.core.events import Move
from moviola.core.game import AnyGame
from moviola.core.translation import _
from moviola.replays.lessons.lesson import LESSONS, Lesson, Task
from moviola.replays.model.options import AS_RECORDED
from moviola.replays.play.seat import Seat
from moviola.replays.play.session import Action, Instruction, Reply, Session
from moviola.replays.play.start_game import fork
from moviola.replays.sheets.reader import read_sheet

PLAYERS = "Ada", "Maestro"  # as the lessons' sheets name the pupil and the teacher
PUPIL, TEACHER = range(2)


class LessonSession(Session):
    def __init__(
        self, game: AnyGame, lessons: Sequence[Lesson], pupil: str, task_index: int = 0
    ) -> None:
        """Plays the first of `lessons`, and leads on to the rest. The task must have a sheet."""
        self.game, self.task_index, self._pupil = game, task_index, pupil
        self.lesson, *self._later = lessons
        document = {"game": game.name, "players": [*PLAYERS], **(self.task.sheet or {})}
        position = read_sheet(document, LESSONS, AS_RECORDED)
        if pupil.casefold() != PLAYERS[TEACHER].casefold():
            position.header = replace(position.header, players=(pupil, PLAYERS[TEACHER]))
        self._host = fork(position, position.timeline.steps, {})
        super().__init__([PUPIL], self._host.seat(PUPIL))
        self.has_side_panel = self.lesson.side_panel
        self._notation = game.text.narrator(PLAYERS)
        self._replies: deque[str] | None = None  # None until the pupil has found the move

    @property
    def task(self) -> Task:
        return self.lesson.task[self.task_index]

    @property
    def is_task_done(self) -> bool:
        """Whether the task's move and the teacher's replies have all been made."""
        return self._replies is not None and not self._replies

    def parse(self, text: str) -> Move:
        return self._notation.parse(self._host.state, text)

    def objection(self, move: Move) -> str | None:
        """What the teacher says to a legal move that is not the one asked for."""
        task, spelled = self.task, self._notation.spell(move)
        if _unordered(spelled) == _unordered(task.move) or re.fullmatch(task.also, spelled):
            return None
        answers = (wrong.answer for wrong in task.wrong if re.fullmatch(wrong.like, spelled))
        return _(next(answers, "") or task.answer)

    def seat(self, person: int) -> Seat:
        return self._host.seat(person)

    def allows(self, action: Action) -> bool:
        return action is Action.HINT

    async def submit(self, person: int, move: Move, step: int | None = None) -> Reply | None:
        if objection := self.objection(move):
            return Reply(objection)
        self._replies = deque(self.task.replies)
        return await super().submit(person, move, step)

    def scripted_hint(self) -> Move:
        return self.parse(self.task.move)

    async def advance(self) -> None:
        if self._replies:
            self.seat(TEACHER).submit(self.parse(self._replies.popleft()))

    def checkpoint(self) -> str | None:
        if not self.is_task_done:
            return None
        if not self.task.done:
            return ""
        if self.task is not self.lesson.task[-1]:
            return _("Press Enter, or click, to go on.")
        if not self._later:
            return _("That was the last lesson. Press Enter, or click, to play a real game.")
        text = _("Lesson done. Press Enter, or click, for the next: {title}.")
        return text.format(title=_(self._later[0].title))

    def pass_checkpoint(self) -> bool:
        following = self.task_index + 1
        if following == len(self.lesson.task):
            if not self._later:
                return False
            self._replace_with(LessonSession(self.game, self._later, self._pupil))
        elif self.lesson.task[following].sheet:
            lessons = [self.lesson, *self._later]
            self._replace_with(LessonSession(self.game, lessons, self._pupil, following))
        else:
            self.task_index, self._replies = following, None
        return True

    def heading(self, place: str) -> str:
        return f"{_(self.lesson.title)} · {self.task_index + 1}/{len(self.lesson.task)}"

    def instruction(self, is_settled: bool) -> Instruction:
        if is_settled and self.is_task_done and self.task.done:
            return Instruction(_(self.task.done), is_done=True)
        return Instruction(_(self.task.say))


def _unordered(move: str) -> Sequence[str]:
    """A move's words, sorted, since the order of discards does not matter."""
    return sorted(move.replace(",", "").split())
