"""Builds a replay from bare moves: those of a score sheet, or of a game under other options."""

from collections import deque
from collections.abc import Mapping, Sequence
from typing import Generic, TypeVar, cast

from msgspec.structs import replace

from moviola.core.chance import RecordedChance
from moviola.core.errors import InputError
from moviola.core.events import Move, Proceed, Refusal
from moviola.core.game import AnyGame, S, State
from moviola.core.translation import _
from moviola.replays.check.verify import chance_outcomes, illegal_move_verdict, refusal_as_target
from moviola.replays.formats.text_files import MAX_EVENTS
from moviola.replays.model.disputes import Claim, Disputed
from moviola.replays.model.header import AnyHeader
from moviola.replays.model.options import Overrides, configure
from moviola.replays.model.replay import Replay
from moviola.replays.model.timeline import Timeline, steps_not_taken_back

T = TypeVar("T")


class MoveReferee(Generic[S]):
    """Referees moves one at a time, and collects their events. `S` is the game's state."""

    def __init__(self, game: AnyGame, header: AnyHeader) -> None:
        self.replay = Replay.empty(game, header)
        self.places: list[str] = []  # where each claim is written on the sheet
        self._outcomes: deque[Sequence[object]] = deque()

    @property
    def players(self) -> tuple[str, ...]:
        return self.replay.players

    @property
    def state(self) -> S:
        return cast(S, self.replay.timeline.state)

    @property
    def step(self) -> int:
        return self.replay.timeline.steps

    @property
    def halted(self) -> bool:
        """Whether the game is over, or was stopped by an illegal move."""
        return self.replay.finished or bool(self.replay.verdicts)

    def expect(self, outcome: Sequence[object]) -> None:
        """Queue the outcome of a cut or a shuffle. With none queued, nothing is shuffled."""
        self._outcomes.append(outcome)

    def sample(self, population: Sequence[T], k: int) -> Sequence[T]:
        """Implements `Chance` with the outcomes queued by `expect`."""
        due = [self._outcomes.popleft()] if self._outcomes else []
        return RecordedChance(due).sample(population, k)

    def make(self, move: Move, place: str) -> None:
        """Make the move written at `place`. Moves after an illegal one are ignored."""
        if self.replay.finished:
            self.notice(
                _("The game was won at step {step}; what is written after it is ignored.").format(
                    step=self.step
                )
            )
        if self.halted:
            return
        result = self.replay.game.rules.decide(self.state, move, self)
        if isinstance(result, Refusal):
            result = refusal_as_target(self.replay, move) or result
            self.replay.verdicts.append(illegal_move_verdict(self.replay, result, place))
            self.replay.disputed = Disputed(self.step + 1, result.rule, move)
            return
        self.replay.timeline.extend(result.events, result.states)
        if self.step > MAX_EVENTS:
            raise InputError(_("The game has more than {limit} events.").format(limit=MAX_EVENTS))

    def claim(
        self, place: str, since: int, claimed: Mapping[int, int], until: int | None = None
    ) -> None:
        """Record the players' own count from step `since` to `until`, by default the latest."""
        if not self.replay.verdicts:
            self.replay.claims.append(Claim(since, self.step if until is None else until, claimed))
            self.places.append(place)

    def notice(self, text: str) -> None:
        """Add a remark for the user, unless it has been made already."""
        if text not in self.replay.notices:
            self.replay.notices.append(text)


def redecide_moves(recorded: Replay, overrides: Overrides, start: State | None = None) -> Replay:
    """The moves refereed under other options, from `start`. The claims are only renumbered."""
    game, header = recorded.game, recorded.header
    rules, options = configure(game, overrides, header.rules, header.options)
    referee = MoveReferee[State](game, replace(header, rules=rules, options=options))
    if start is not None:
        referee.replay.timeline = Timeline(game, start)
    written = [*recorded.timeline.events, *recorded.unapplied_events]
    kept = steps_not_taken_back(written)
    for outcome in chance_outcomes(game, [written[step - 1] for step in kept]):
        referee.expect(outcome)
    moves = {step: move for step in kept if (move := game.record.move_of(written[step - 1]))}
    if recorded.disputed and recorded.disputed.move:
        moves[len(written) + 1] = recorded.disputed.move
    new_steps: dict[int, int] = {}  # the step before each move: its old number to its new one
    for step, move in moves.items():
        if not referee.replay.verdicts:
            new_steps[step - 1] = referee.step
        while (
            adapted := move if referee.halted else game.record.adapt_move(referee.state, move)
        ) is not None:
            referee.make(adapted, "")
            if type(adapted) is type(move):
                break
    # The new options may need moves that the record ends without, such as a winning call.
    while options != header.options and not referee.halted:
        if isinstance(adapted := game.record.adapt_move(referee.state, Proceed()), Proceed | None):
            break
        referee.make(adapted, "")
    if not referee.replay.verdicts:
        new_steps.setdefault(len(written), referee.step)

    def new_step(step: int) -> int | None:
        """The new number of an old step. It keeps its distance from the end of its move."""
        end = min((each for each in new_steps if each >= step), default=None)
        return None if end is None else max(new_steps[end] - (end - step), 0)

    for claim in recorded.claims:
        if (until := new_step(claim.until)) is not None:
            referee.replay.claims.append(Claim(new_step(claim.since) or 0, until, claim.claimed))
    return referee.replay
