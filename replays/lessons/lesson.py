"""The format of a lesson: set positions, each with a move to find. The lessons are TOML files."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomli
from msgspec import Struct, convert
from msgspec.structs import replace

from moviola.core.game import AnyGame
from moviola.replays.model.options import AS_RECORDED
from moviola.replays.model.replay import Replay
from moviola.replays.sheets.reader import read_sheet

LESSONS = Path(__file__).parent
PLAYERS = "Ada", "Maestro"  # as the sheets name the pupil and the teacher
PUPIL, TEACHER = range(2)


class _Form(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Expected(_Form, frozen=True):
    """What the lesson says will happen. A test checks it against the referee."""

    points: dict[str, tuple[int, int]] = {}  # by rule, for each player
    rules: tuple[str, ...] = ()  # that are applied
    standing: tuple[int, int] | None = None  # afterwards


class WrongMove(_Form, frozen=True):
    """A kind of wrong move, and the teacher's answer to it."""

    like: str  # a pattern for the move as it is spelled
    answer: str = ""  # by default the task's
    then: tuple[str, ...] = ()  # the moves that show why it is wrong
    claim: Expected = Expected()


class Task(_Form, frozen=True):
    """One move to find. `say`, `answer` and `done` are translated when they are shown."""

    say: str
    move: str
    claim: Expected
    sheet: dict[str, Any] | None = None  # without one, play goes on from the task before
    also: str = ""  # a pattern for other moves that are as good
    replies: tuple[str, ...] = ()  # the teacher's
    answer: str = ""  # to any other legal move
    wrong: tuple[WrongMove, ...] = ()
    done: str = ""


class Lesson(_Form, frozen=True):
    id: str  # its file's folder and name, under which it is ticked
    title: str
    task: tuple[Task, ...]
    side_panel: bool = True  # off if it would show things that have not been taught yet
    idea: str = ""  # a strategy lesson's: it leads into puzzles on that idea


def lessons_of(game: AnyGame) -> list[Lesson]:
    paths = sorted((LESSONS / game.name).glob("*.toml"))
    tables = {f"{game.name}-{p.stem}": tomli.loads(p.read_text(encoding="utf-8")) for p in paths}
    return [convert({"id": id, **table}, Lesson) for id, table in tables.items()]


def read_position(game: AnyGame, sheet: Mapping[str, Any], pupil: str = PLAYERS[PUPIL]) -> Replay:
    """`sheet` has the keys of a score sheet, except the game and the players."""
    position = read_sheet({"game": game.name, "players": [*PLAYERS], **sheet}, LESSONS, AS_RECORDED)
    if pupil.casefold() != PLAYERS[TEACHER].casefold():
        position.header = replace(position.header, players=(pupil, PLAYERS[TEACHER]))
    return position


def unordered(move: str) -> tuple[str, ...]:
    """The same for moves that differ only in the order of their payments, discards or choices."""
    action, _separator, cards = move.partition(" paying " if " paying " in move else " ")
    return action, *sorted(cards.split(", " if "," in cards else " "))
