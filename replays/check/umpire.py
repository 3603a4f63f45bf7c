"""Referees moves that come without their events: a sheet's, or a game's under other options."""

from collections import deque
from collections.abc import Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar, cast

from msgspec.structs import replace

from moviola.core.chance import Recorded
from moviola.core.errors import InputError
from moviola.core.events import Event, Move, Proceed, Refusal
from moviola.core.game import AnyGame, S, State
from moviola.core.language import _
from moviola.replays.check.verify import illegal, outcomes
from moviola.replays.formats.reading import MAX_EVENTS
from moviola.replays.model.header import AnyHeader
from moviola.replays.model.options import Overrides, configure
from moviola.replays.model.replay import Replay
from moviola.replays.model.timeline import without_take_backs

T = TypeVar("T")


class Claim(NamedTuple):
    """What the players say they scored in the steps after `since`, up to `until`."""

    place: str
    since: int
    until: int
    claimed: Mapping[int, int]


class Umpire(Generic[S]):
    """Referees moves one by one, as a sheet's reader makes them. `S` is that game's state."""

    def __init__(self, game: AnyGame, header: AnyHeader) -> None:
        self.replay = Replay.empty(game, header)
        self.claims: list[Claim] = []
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
            return
        self.replay.timeline.extend(course.events, course.states)
        if self.step > MAX_EVENTS:
            raise InputError(_("The game has more than {limit} events.").format(limit=MAX_EVENTS))

    def claim(
        self, place: str, since: int, claimed: Mapping[int, int], until: int | None = None
    ) -> None:
        """Note the players' own count from step `since`, by default until now."""
        if not self.replay.verdicts:
            self.claims.append(Claim(place, since, self.step if until is None else until, claimed))

    def notice(self, text: str) -> None:
        if text not in self.replay.notices:
            self.replay.notices.append(text)


def referee_afresh(
    game: AnyGame, header: AnyHeader, events: Sequence[Event], overrides: Overrides
) -> Replay:
    """The recorded moves and shuffles under other options. Moves taken back are left out."""
    if header.seat is not None:
        raise InputError(_("One seat's copy cannot be refereed afresh: it lacks the hidden cards."))
    rules, options = configure(game, overrides, header.rules, header.options)
    umpire = Umpire[State](game, replace(header, rules=rules, options=options))
    events = without_take_backs(events)
    for outcome in outcomes(game, events):
        umpire.expect(outcome)
    for move in filter(None, map(game.record.move_of, events)):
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
    umpire.replay.afresh = True
    return umpire.replay
