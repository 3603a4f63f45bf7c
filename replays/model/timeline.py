"""The fold of a game's events, with every state kept so that any step is at hand."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from moviola.core.events import Event, Resigned, TakenBack
from moviola.core.game import AnyGame, State


class Timeline:
    """Step N is the table after the Nth event. States share all that an event leaves alone."""

    def __init__(self, game: AnyGame, start: State, events: Sequence[Event] = ()) -> None:
        self.game = game
        self.events: list[Event] = []
        self.states: list[State] = [start]
        self._landings: dict[int, int] = {}  # where each take-back ends, through any others
        self.extend(events)

    def extend(self, events: Sequence[Event], folded: Sequence[State] = ()) -> None:
        """`folded` has the state after each event, if the referee has made them already."""
        states, evolve = self.states, self.game.rules.evolve
        states += folded
        for event in () if folded else events:
            if type(event) is TakenBack:
                self._landings[len(states)] = self._landings.get(event.to, event.to)
                states.append(states[event.to])
            else:
                states.append(evolve(states[-1], event))
        self.events += events

    @property
    def steps(self) -> int:
        return len(self.events)

    @property
    def state(self) -> State:
        return self.states[-1]

    def event(self, step: int) -> Event:
        return self.events[step - 1]

    def is_move(self, step: int) -> bool:
        """Whether the step is a move of its own, rather than a consequence of one."""
        event = self.event(step)
        return isinstance(event, TakenBack) or self.game.record.move_of(event) is not None

    def settled(self, step: int) -> int:
        """The step at which all that follows from this step's move has happened."""
        while step < self.steps and not self.is_move(step + 1):
            step += 1
        return step

    def before(self, step: int) -> Iterator[int]:
        """The steps that lead to this one, from it backwards, without those taken back."""
        while step := self._landings.get(step, step):
            yield step
            step -= 1

    def resigned(self, since: int = 0, until: int | None = None) -> set[int]:
        """The seats that gave up in those steps, and did not take it back."""
        events = map(
            self.event, takewhile(since.__lt__, self.before(self.steps if until is None else until))
        )
        return {event.seat for event in events if isinstance(event, Resigned)}

    def last_move_by(self, seat: int) -> int | None:
        moves = (step for step in self.before(self.steps) if self.is_move(step))
        return next((step for step in moves if self.states[step - 1].to_move == seat), None)


def steps_that_stand(events: Sequence[Event]) -> list[int]:
    """Those that were not taken back. The events need not have been checked."""
    kept, step = [], len(events)
    while step > 0:
        event, step = events[step - 1], step - 1
        if isinstance(event, TakenBack):
            step = min(event.to, step)
        else:
            kept.append(step + 1)
    return kept[::-1]
