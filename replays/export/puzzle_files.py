"""Puzzles as files for other programs: a replay for each, and an index of their answers."""

from collections.abc import Sequence

from msgspec import json

from moviola.core.registry import find_game
from moviola.replays.formats import jsonl
from moviola.replays.lessons.lesson import read_position
from moviola.replays.lessons.puzzle import Puzzle


def puzzle_files(puzzles: Sequence[Puzzle]) -> dict[str, bytes]:
    """The contents of each file, by its name. The index comes last."""
    files = {
        f"{puzzle.id}.jsonl": jsonl.write(read_position(find_game(puzzle.game), puzzle.sheet))
        for puzzle in puzzles
    }
    index = [
        {
            "id": puzzle.id,
            "game": puzzle.game,
            "idea": puzzle.idea.id,
            "answers": puzzle.answers,
            "kind": puzzle.kind,
            "difficulty": puzzle.difficulty,
        }
        for puzzle in puzzles
    ]
    return files | {"index.json": json.format(json.encode(index)) + b"\n"}
