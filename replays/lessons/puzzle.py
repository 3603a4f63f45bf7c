"""The format of a puzzle. `scripts/mine_puzzles.py` writes each game's, one to a line."""

from functools import cache
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct, json

from moviola.core.ai import Idea
from moviola.core.game import AnyGame
from moviola.replays.lessons.lesson import LESSONS

Kind = Literal["exchange", "lead", "reply", "ending", "battle", "pass", "threat", "victory"]

HARDEST = 5


class Puzzle(Struct, frozen=True, forbid_unknown_fields=True):
    """One decision of the pupil's. In an ending, it is the first of several."""

    id: str
    game: str
    kind: Kind
    difficulty: int  # from 1 to `HARDEST`
    answers: tuple[str, ...]  # every right move, with the coach's hint first
    rival: str  # the wrong move that `idea` compares the first answer with
    idea: Idea
    sheet: dict[str, Any]  # the position, as a lesson's task has it


def puzzles_path(game: AnyGame) -> Path:
    return LESSONS / game.name / "puzzles.jsonl"


@cache
def puzzles_of(game: AnyGame) -> list[Puzzle]:
    return json.Decoder(Puzzle).decode_lines(puzzles_path(game).read_bytes())
