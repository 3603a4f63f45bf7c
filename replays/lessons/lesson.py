"""Lessons: set positions, each with a move to find. They are data, in `replays/lessons`."""

import re
import tomllib
from collections import deque
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any

from msgspec import Struct, convert
from msgspec.structs import replace

from moviola.core.events import Move
from moviola.core.game import AnyGame
from moviola.core.translation import _
from moviola.replays.model.options import AS_RECORDED
from moviola.replays.model.replay import Replay
from moviola.replays.play.seat import Seat
from moviola.replays.play.start_game import fork
from moviola.replays.sheets.reader import read_sheet

LESSONS = Path(__file__).parent
PLAYERS = "Ada", "Maestro"  # as the sheets name the pupil and the teacher
PUPIL, TEACHER = range(2)


class _Form(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Claim(_Form, frozen=True):
    """What a lesson's words say will happen, in a form that its test can put to the referee."""

    points: dict[str, tuple[int, int]] = {}  # by rule, for each player
    rules: tuple[str, ...] = ()  # that are applied
    standing: tuple[int, int] | None = None  # afterwards


class Wrong(_Form, frozen=True):
    """A kind of wrong try."""

    like: str  # a pattern for the move as it is spelled
    answer: str = ""  # by default the task's
    then: tuple[str, ...] = ()  # the moves that would bear the answer out
    claim: Claim = Claim()


class Task(_Form, frozen=True):
    """Its `say`, `answer` and `done` are messages."""

    say: str
    move: str
    claim: Claim
    sheet: dict[str, Any] | None = None  # without one, play goes on from the task before
    also: str = ""  # a pattern for other moves that are as good
    replies: tuple[str, ...] = ()  # the teacher's
    answer: str = ""  # to any other legal move
    wrong: tuple[Wrong, ...] = ()
    done: str = ""


class Lesson(_Form, frozen=True):
    title: str
    task: tuple[Task, ...]


def lessons_of(game: AnyGame) -> list[Lesson]:
    paths = sorted((LESSONS / game.name).glob("*.toml"))
    return [convert(tomllib.loads(path.read_text(encoding="utf-8")), Lesson) for path in paths]


class Exercise:
    """One position of a lesson and the tasks played on it: a Sitting, which keeps no file."""

    people = (PUPIL,)
    file = None
    notices = ()

    def __init__(self, game: AnyGame, lesson: Lesson, at: int, pupil: str) -> None:
        """`at` is a task that has a sheet."""
        self.game, self.lesson, self.at, self.pupil = game, lesson, at, pupil
        document = {"game": game.name, "players": [*PLAYERS], **(self.task.sheet or {})}
        position = read_sheet(document, LESSONS, AS_RECORDED)
        if pupil.casefold() != PLAYERS[TEACHER].casefold():
            position.header = replace(position.header, players=(pupil, PLAYERS[TEACHER]))
        self._host = fork(position, position.timeline.steps, {})
        self._notation = game.text.narrator(PLAYERS)
        self._replies: deque[str] | None = None  # None until the pupil has found the move
        self.watcher = self._host.seat(PUPIL)

    @property
    def task(self) -> Task:
        return self.lesson.task[self.at]

    @property
    def is_done(self) -> bool:
        """Whether the task's move and its replies have all been made."""
        return self._replies is not None and not self._replies

    def parse(self, text: str) -> Move:
        return self._notation.parse(self._host.state, text)

    def objection(self, move: Move) -> str | None:
        """The answer to a legal move that is not what the task asks for."""
        task, spelled = self.task, self._notation.spell(move)
        if _words(spelled) == _words(task.move) or re.fullmatch(task.also, spelled):
            return None
        answers = (wrong.answer for wrong in task.wrong if re.fullmatch(wrong.like, spelled))
        return _(next(answers, "") or task.answer)

    def found(self) -> None:
        """The pupil has made a right move."""
        self._replies = deque(self.task.replies)

    def following(self) -> "Exercise | None":
        """On to the next task: here, or on a position of its own. None after the last."""
        if self.at + 1 == len(self.lesson.task):
            return None
        if self.lesson.task[self.at + 1].sheet:
            return Exercise(self.game, self.lesson, self.at + 1, self.pupil)
        self.at, self._replies = self.at + 1, None
        return self

    def seat(self, person: int) -> Seat:
        return self._host.seat(person)

    async def go_on(self) -> None:
        if self._replies:
            self.seat(TEACHER).submit(self.parse(self._replies.popleft()))

    def luck(self, person: int) -> Random:
        return self._host.luck(person)

    def record(self) -> Replay:
        return self.watcher.replay

    def rematch(self) -> "Exercise":
        return Exercise(self.game, self.lesson, 0, self.pupil)


def _words(move: str) -> Sequence[str]:
    """The order of discards does not matter."""
    return sorted(move.replace(",", "").split())
