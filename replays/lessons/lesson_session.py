"""The Session of a lesson: one set position, and the tasks that are played from it."""

import re
from collections import deque
from collections.abc import Sequence
from functools import partial

from moviola.core.events import Move
from moviola.core.game import AnyGame
from moviola.core.translation import _
from moviola.replays.lessons.lesson import (
    TEACHER,
    Lesson,
    Task,
)
from moviola.replays.lessons.position_session import PositionSession
from moviola.replays.lessons.puzzle_choice import PuzzleSeries
from moviola.replays.lessons.puzzle_session import next_puzzle_session
from moviola.replays.play.session import Instruction, Reply
from moviola.replays.store import progress


class LessonSession(PositionSession):
    def __init__(
        self, game: AnyGame, lessons: Sequence[Lesson], pupil: str, task_index: int = 0
    ) -> None:
        """Plays the first of `lessons`, and leads on to the rest. The task must have a sheet."""
        self.lesson, *later = lessons
        self.task_index = task_index
        super().__init__(game, self.task.sheet or {}, pupil)
        # The rules lead on to a real game, and each strategy lesson to its puzzles.
        self._later = [lesson for lesson in later if not lesson.idea]
        self.has_side_panel = self.lesson.side_panel
        self._replies: deque[str] | None = None  # None until the pupil has found the move

    @property
    def task(self) -> Task:
        return self.lesson.task[self.task_index]

    @property
    def is_task_done(self) -> bool:
        """Whether the task's move and the teacher's replies have all been made."""
        return self._replies is not None and not self._replies

    def objection(self, move: Move) -> str | None:
        """What the teacher says to a legal move that is not the one asked for."""
        task, spelled = self.task, self._notation.spell(move)
        if self.is_spelled(move, task.move) or re.fullmatch(task.also, spelled):
            return None
        answers = (wrong.answer for wrong in task.wrong if re.fullmatch(wrong.like, spelled))
        return _(next(answers, "") or task.answer)

    async def submit(self, person: int, move: Move, step: int | None = None) -> Reply | None:
        if objection := self.objection(move):
            return Reply(objection)
        self._replies = deque(self.task.replies)
        if self.task is self.lesson.task[-1]:
            self._save_progress(partial(progress.mark_completed, progress.LESSONS, self.lesson.id))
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
        if self.lesson.idea:
            return _("Lesson done. Press Enter, or click, for puzzles on this idea.")
        if not self._later:
            return _("Now you know the rules. Press Enter, or click, to play a real game.")
        text = _("Lesson done. Press Enter, or click, for the next: {title}.")
        return text.format(title=_(self._later[0].title))

    def pass_checkpoint(self) -> bool:
        following = self.task_index + 1
        if following == len(self.lesson.task) and self.lesson.idea:
            series = PuzzleSeries(self.game, self.lesson.idea)
            self._replace_with(next_puzzle_session(series, self._pupil))
        elif following == len(self.lesson.task):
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
