"""The Sessions of a puzzle: one decision to find, or an ending to play out."""

from asyncio import to_thread
from datetime import UTC, datetime
from enum import Enum, auto
from functools import partial
from random import Random
from typing import NamedTuple

from moviola.core.ai import Idea, Reason
from moviola.core.events import Move
from moviola.core.registry import find_game
from moviola.core.translation import N_, _, ngettext
from moviola.replays.coach.better_line import best_play
from moviola.replays.coach.coach_text import CoachText, idea_title
from moviola.replays.coach.hints import Comparison, compare
from moviola.replays.coach.review import advice_task
from moviola.replays.coach.tasks import result
from moviola.replays.lessons.attempts import Attempt, record
from moviola.replays.lessons.lesson import PUPIL, TEACHER
from moviola.replays.lessons.position_session import PositionSession
from moviola.replays.lessons.puzzle import HARDEST, Kind, Puzzle
from moviola.replays.lessons.puzzle_choice import RETURN_AFTER, PuzzleSeries
from moviola.replays.play.session import Instruction, Reply
from moviola.replays.story.story import Story

_TASKS: dict[Kind, str] = {
    "exchange": N_("Find the best exchange."),
    "lead": N_("Find the best lead."),
    "reply": N_("Find the best card to play to this trick."),
    "ending": N_("Play the last tricks for the best score. You never need to guess."),
    "battle": N_("Win this battle, and spend no more than it needs. Find the best move."),
    "pass": N_("Pass, or play on? Find the best move."),
    "threat": N_("A card could win the game for the Maestro. Find the best way to prevent it."),
    "victory": N_("A card can win you the game. Find the best way to its victory."),
}
_PLANS: tuple[Kind, ...] = "battle", "pass", "victory"  # they may take more than one turn


class _Stage(Enum):
    OPEN = auto()
    SOLVED = auto()  # the last right move has been made
    SPOILED = auto()  # a wrong card of an ending has been played, and the rest shows why


class _Contrast(NamedTuple):
    """A right move, a wrong one, and the idea that sets them apart."""

    right: Move
    wrong: Move
    idea: Idea


def puzzle_session(
    puzzle: Puzzle, pupil: str, series: PuzzleSeries | None = None, has_failed: bool = False
) -> "PuzzleSession":
    """`series` gives the puzzles that follow; by default, any of the same game."""
    kind = EndingSession if puzzle.kind == "ending" else PuzzleSession
    return kind(puzzle, pupil, series or PuzzleSeries(find_game(puzzle.game)), has_failed)


def next_puzzle_session(series: PuzzleSeries, pupil: str) -> "PuzzleSession":
    return puzzle_session(series.next(), pupil, series)


class PuzzleSession(PositionSession):
    """A wrong move is answered, and is not made."""

    gives_help = False

    def __init__(self, puzzle: Puzzle, pupil: str, series: PuzzleSeries, has_failed: bool) -> None:
        super().__init__(series.game, puzzle.sheet, pupil)
        self.puzzle, self._series, self._has_failed = puzzle, series, has_failed
        self._stage, self._start = _Stage.OPEN, self._host.step
        self._text = CoachText(self.watcher.replay)
        self._best = self.parse(puzzle.answers[0])
        self._explained = _Contrast(self._best, self.parse(puzzle.rival), puzzle.idea)

    # Judging a move.

    async def submit(self, person: int, move: Move, step: int | None = None) -> Reply | None:
        objection = await self._judge(move) if self._stage is _Stage.OPEN else None
        return objection or await super().submit(person, move, step)

    async def _judge(self, move: Move) -> Reply | None:
        if any(self.is_spelled(move, answer) for answer in self.puzzle.answers):
            if not self.is_spelled(move, self.puzzle.answers[0]):
                self._explain_by(move, await self._compare(move, self._explained.wrong))
            self._solve()
            return None
        self._fail()
        text = _("Not “{move}”.").format(move=self._text.move(move, self._start))
        found = await self._compare(self._best, move)
        self._explain_by(self._best, found)
        return Reply(f"{text} {self._text.drawback(found)}".rstrip() if found else text)

    def _explain_by(self, right: Move, found: Comparison | None) -> None:
        """The explanation is about the pupil's own moves, if they show the puzzle's idea."""
        if found and found.idea and found.idea.id == self.puzzle.idea.id:
            self._explained = _Contrast(right, found.rival, found.idea)

    async def _compare(self, best: Move, move: Move) -> Comparison | None:
        found = await to_thread(compare, self.game, self.watcher.state, best, move)
        if isinstance(found, Reason):
            return None
        # This look is short, and the puzzle's own idea was found by long ones.
        is_first = self._host.step == self._start and self.is_spelled(best, self.puzzle.answers[0])
        is_known = is_first and self.is_spelled(move, self.puzzle.rival)
        return found._replace(idea=self.puzzle.idea) if is_known else found

    def scripted_hint(self) -> Move:
        self._fail()
        return self._best

    def _fail(self) -> None:
        self._record(is_solved=False)
        self._has_failed = True

    def _solve(self) -> None:
        self._record(is_solved=True)
        self._stage = _Stage.SOLVED

    def _record(self, is_solved: bool) -> None:
        if not self._has_failed:
            attempt = Attempt(datetime.now(UTC), self.puzzle.id, is_solved)
            self._save_progress(partial(record, attempt))

    # After the right move. The table goes on for as long as that shows where the move leads.

    def _is_over(self) -> bool:
        state, start = self._host.state, self._host.replay.timeline.states[self._start]
        # Once the teacher has passed, the rest of a Gosu round is the pupil's own plan.
        is_alone = state.to_move == PUPIL and state.scores == start.scores
        goes_on = self.game.rules.awaits_answer(state) or (is_alone and self.puzzle.kind in _PLANS)
        return self._stage is not _Stage.OPEN and not goes_on

    def _best_move(self, seat: int) -> Move:
        return self.game.ai.bots["strong"](self.seat(seat).state, Random(0))

    def automatic_move(self, person: int, makes_forced_moves: bool) -> Move | None:
        return None if self._stage is _Stage.OPEN else self._best_move(PUPIL)

    async def advance(self) -> None:
        self.seat(TEACHER).submit(self._best_move(TEACHER))

    def checkpoint(self) -> str | None:
        if not self._is_over():
            return None
        prompt = _("Press Enter, or click, for the next puzzle.")
        if self._has_failed:
            later = _("This one will come back in {days} days.").format(days=RETURN_AFTER.days)
            return f"{later} {prompt}"
        return prompt

    def pass_checkpoint(self) -> bool:
        self._replace_with(next_puzzle_session(self._series, self._pupil))
        return True

    # What the screen says.

    def heading(self, place: str) -> str:
        return f"{_('Puzzle')} · {super().heading(place)}"

    def about(self) -> str:
        about = _(
            "Everything that you need is in sight. A puzzle is solved if you find the answer with "
            "no wrong try and no hint."
        )
        return f"{about}\n\n{super().about()}"

    def instruction(self, is_settled: bool) -> Instruction:
        if self._stage is not _Stage.SOLVED:
            hard = _("Difficulty {level} of {most}.")
            hard = hard.format(level=self.puzzle.difficulty, most=HARDEST)
            return Instruction(f"{_(_TASKS[self.puzzle.kind])}\n{hard}")
        text = self.explanation()
        made = self.game.record.move_of(self.watcher.replay.timeline.event(self._start + 1))
        if made and not self.is_spelled(made, self._notation.spell(self._explained.right)):
            move = self._text.move(made, self._start)
            text += " " + _("Your “{move}” is just as good.").format(move=move)
        return Instruction(text, is_done=True)

    async def details(self) -> str:
        """What each plausible move is worth. It would give the answer away until the first try."""
        if self._stage is _Stage.OPEN and not self._has_failed:
            return _("Try a move first. Then w shows what each is worth, and why.")
        advice = await to_thread(result, advice_task(Story(self.watcher.replay), self._start))
        assert not isinstance(advice, Reason)
        return self._text.ranking(advice, self._start)

    def explanation(self) -> str:
        right, wrong, idea = self._explained
        verdict = _("Right: {idea}.").format(idea=idea_title(self.game, idea.id))
        preference = self._text.preference(right, wrong, self._start)
        return f"{verdict} {preference} {self._text.reasons([idea])}"


class EndingSession(PuzzleSession):
    """Every card is played, and after a wrong one the deal is played out to show its cost.

    Cards are judged with both hands open. That is fair, because each ending was proved to have the
    same right cards against every hand that the teacher could hold.
    """

    _cost = ""  # of the wrong card, in words

    async def _judge(self, move: Move) -> Reply | None:
        values = self._text.coach.exact(self._host.state)
        assert not isinstance(values, Reason)
        if loss := max(values.values()) - values[move]:
            self._fail()
            text = ngettext(
                "“{move}” leaves you {loss} point worse off, even with the best play after it.",
                "“{move}” leaves you {loss} points worse off, even with the best play after it.",
                loss,
            ).format(move=self._text.move(move, self._host.step), loss=loss)
            found = await self._compare(self._best_move(PUPIL), move)
            self._cost = f"{text} {self._text.warning(found.idea if found else None)}".rstrip()
            self._stage = _Stage.SPOILED
        return None

    async def submit(self, person: int, move: Move, step: int | None = None) -> Reply | None:
        reply = await super().submit(person, move, step)
        self._solve_if_over()
        return reply

    async def advance(self) -> None:
        await super().advance()
        self._solve_if_over()

    def _solve_if_over(self) -> None:
        if self._stage is _Stage.OPEN and self._is_over():
            self._solve()

    def _is_over(self) -> bool:
        return self._host.state.to_move is None

    def _best_move(self, seat: int) -> Move:
        _seat, move = next(best_play(self.game, self._text.coach, self._host.state))
        return move

    def scripted_hint(self) -> Move:
        self._fail()
        return self._best_move(PUPIL)

    def checkpoint(self) -> str | None:
        if self._stage is _Stage.SPOILED and self._is_over():
            return _("Press Enter, or click, to try again.")
        return super().checkpoint()

    def pass_checkpoint(self) -> bool:
        if self._stage is not _Stage.SPOILED:
            return super().pass_checkpoint()
        self._replace_with(puzzle_session(self.puzzle, self._pupil, self._series, has_failed=True))
        return True

    def instruction(self, is_settled: bool) -> Instruction:
        return Instruction(self._cost) if self._cost else super().instruction(is_settled)
