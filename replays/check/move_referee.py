"""Referees moves that come without their events: a sheet's, or a game's under other options."""

from collections import deque
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Generic, TypeVar, cast

from msgspec.structs import replace

from moviola.core.chance import Recorded
from moviola.core.errors import InputError
from moviola.core.events import Move, Proceed, Refusal
from moviola.core.game import AnyGame, S, State
from moviola.core.translation import _
from moviola.replays.check.claims import check_claims
from moviola.replays.check.verify import illegal, outcomes
from moviola.replays.formats.text_files import MAX_EVENTS
from moviola.replays.model.disputes import Claim, Disputed
from moviola.replays.model.header import AnyHeader
from moviola.replays.model.options import Overrides, configure
from moviola.replays.model.replay import Replay
from moviola.replays.model.timeline import steps_that_stand

T = TypeVar("T")


class MoveReferee(Generic[S]):
    """Referees moves one by one, as a sheet's reader makes them. `S` is that game's state."""

    def __init__(self, game: AnyGame, header: AnyHeader) -> None:
        self.replay = Replay.empty(game, header)
        self.places: list[str] = []  # of each claim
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
        """Whether the game is over or has met an illegal move."""
        return self.replay.finished or bool(self.replay.verdicts)

    def expect(self, outcome: Sequence[object]) -> None:
        """Queue the outcome of a cut or a shuffle. With none queued, nothing is shuffled."""
        self._outcomes.append(outcome)

    def sample(self, population: Sequence[T], k: int) -> Sequence[T]:
        due = [self._outcomes.popleft()] if self._outcomes else []
        return Recorded(due).sample(population, k)

    def make(self, move: Move, place: str) -> None:
        """Make the move written at `place`. After an illegal one the rest are passed over."""
        if self.replay.finished:
            self.notice(
                _("The game was won at step {step}; what is written after it is ignored.").format(
                    step=self.step
                )
            )
        if self.halted:
            return
        course = self.replay.game.rules.decide(self.state, move, self)
        if isinstance(course, Refusal):
            self.replay.verdicts.append(illegal(self.replay, course, place))
            self.replay.disputed = Disputed(self.step + 1, course.rule, move)
            return
        self.replay.timeline.extend(course.events, course.states)
        if self.step > MAX_EVENTS:
            raise InputError(_("The game has more than {limit} events.").format(limit=MAX_EVENTS))

    def claim(
        self, place: str, since: int, claimed: Mapping[int, int], until: int | None = None
    ) -> None:
        """Note the players' own count from step `since`, by default until now."""
        if not self.replay.verdicts:
            self.replay.claims.append(Claim(since, self.step if until is None else until, claimed))
            self.places.append(place)

    def notice(self, text: str) -> None:
        if text not in self.replay.notices:
            self.replay.notices.append(text)


def referee_afresh(recorded: Replay, overrides: Overrides) -> Replay:
    """The recorded moves and shuffles under other options. Moves taken back are left out."""
    if recorded.is_copy:
        raise InputError(_("One seat's copy cannot be refereed afresh: it lacks the hidden cards."))
    replay = remake(recorded, overrides)
    check_claims(replay, partial(remake, replay))
    replay.afresh = True
    return replay


def remake(recorded: Replay, overrides: Overrides) -> Replay:
    """The same with its claims at their new steps, and not yet checked."""
    game, header = recorded.game, recorded.header
    rules, options = configure(game, overrides, header.rules, header.options)
    umpire = MoveReferee[State](game, replace(header, rules=rules, options=options))
    written = [*recorded.timeline.events, *recorded.unfolded]
    kept = steps_that_stand(written)
    for outcome in outcomes(game, [written[step - 1] for step in kept]):
        umpire.expect(outcome)
    moves = {step: move for step in kept if (move := game.record.move_of(written[step - 1]))}
    if recorded.disputed and recorded.disputed.move:
        moves[len(written) + 1] = recorded.disputed.move
    before: dict[int, int] = {}  # for the step before each move, what it has become
    for step, move in moves.items():
        if not umpire.replay.verdicts:
            before[step - 1] = umpire.step
        while (
            fitted := move if umpire.halted else game.record.fit(umpire.state, move)
        ) is not None:
            umpire.make(fitted, "")
            if type(fitted) is type(move):
                break
    # The record may end on something that has only now become a move, such as a winning call.
    while options != header.options and not umpire.halted:
        if isinstance(fitted := game.record.fit(umpire.state, Proceed()), Proceed | None):
            break
        umpire.make(fitted, "")
    if not umpire.replay.verdicts:
        before.setdefault(len(written), umpire.step)

    def moved(step: int) -> int | None:
        """Within a move, a step keeps its distance from the move's end."""
        end = min((each for each in before if each >= step), default=None)
        return None if end is None else max(before[end] - (end - step), 0)

    for claim in recorded.claims:
        if (until := moved(claim.until)) is not None:
            umpire.replay.claims.append(Claim(moved(claim.since) or 0, until, claim.claimed))
    return umpire.replay
