"""Which puzzle comes next: today's, or one that suits the player's progress."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, timedelta
from random import Random

from moviola.core.game import AnyGame
from moviola.core.registry import GAMES, find_game
from moviola.replays.lessons.attempts import attempts
from moviola.replays.lessons.puzzle import HARDEST, Puzzle, puzzles_of

RETURN_AFTER = timedelta(days=3)
"""A failed puzzle comes back after this long."""

MISSED_WEIGHT = 4
"""The idea that is missed most in games is this many times as likely as one never missed."""


def daily_puzzle(day: date, game: AnyGame | None = None) -> Puzzle:
    """The same for everyone, and not of the easiest. With no game given, the games take turns."""
    number = day.toordinal()
    game = game or find_game([*GAMES][number % len(GAMES)])
    puzzles = [puzzle for puzzle in puzzles_of(game) if puzzle.difficulty > 1]
    puzzles.sort(key=lambda puzzle: puzzle.id)  # an id is a hash, so this mixes the ideas
    return puzzles[number % len(puzzles)]


class PuzzleProgress:
    """How the player stands with one game's puzzles, as the saved attempts say now."""

    def __init__(self, game: AnyGame) -> None:
        self.puzzles, self._ideas = puzzles_of(game), game.ai.idea_titles
        ids = {puzzle.id for puzzle in self.puzzles}
        own = [attempt for attempt in attempts() if attempt.puzzle_id in ids]
        self.latest = {attempt.puzzle_id: attempt for attempt in own}
        self.level = 1  # the difficulty that suits the player
        for attempt in own:
            self.level = min(max(self.level + (1 if attempt.is_solved else -1), 1), HARDEST)

    def is_solved(self, puzzle: Puzzle) -> bool:
        return puzzle.id in self.latest and self.latest[puzzle.id].is_solved

    def was_tried_on(self, puzzle: Puzzle, day: date) -> bool:
        return puzzle.id in self.latest and self.latest[puzzle.id].day == day

    def is_due(self, puzzle: Puzzle, today: date) -> bool:
        attempt = self.latest.get(puzzle.id)
        return attempt is not None and not attempt.is_solved and attempt.day + RETURN_AFTER <= today

    def by_idea(self) -> dict[str, tuple[int, int]]:
        """For each idea: how many of its puzzles are solved, and how many it has."""
        solved = Counter(puzzle.idea.id for puzzle in self.puzzles if self.is_solved(puzzle))
        totals = Counter(puzzle.idea.id for puzzle in self.puzzles)
        return {idea: (solved[idea], totals[idea]) for idea in self._ideas if totals[idea]}


@dataclass
class PuzzleSeries:
    """The puzzles of one game, or of one of its ideas, in the order that suits the player."""

    game: AnyGame
    idea: str = ""
    missed: Mapping[str, int] = field(default_factory=dict)  # how often each idea was, in games
    rng: Random = field(default_factory=Random)

    def next(self, today: date | None = None) -> Puzzle:
        """A failed puzzle that is due; or else a new one; or else the one tried longest ago."""
        progress, today = PuzzleProgress(self.game), today or date.today()
        puzzles = [puzzle for puzzle in progress.puzzles if self.idea in ("", puzzle.idea.id)]
        due = [puzzle for puzzle in puzzles if progress.is_due(puzzle, today)]
        new = [puzzle for puzzle in puzzles if puzzle.id not in progress.latest]
        if due or not new:
            return min(due or puzzles, key=lambda puzzle: progress.latest[puzzle.id].time)
        nearest = min(abs(puzzle.difficulty - progress.level) for puzzle in new)
        return self._draw([p for p in new if abs(p.difficulty - progress.level) == nearest])

    def _draw(self, puzzles: list[Puzzle]) -> Puzzle:
        """The idea is drawn first, so that having many puzzles does not make it likelier."""
        ideas = sorted({puzzle.idea.id for puzzle in puzzles})
        most = max(self.missed.values(), default=1)
        weights = [1 + (MISSED_WEIGHT - 1) * self.missed.get(idea, 0) / most for idea in ideas]
        (idea,) = self.rng.choices(ideas, weights)
        return self.rng.choice([puzzle for puzzle in puzzles if puzzle.idea.id == idea])
