"""A game's events with the state after each, so that any step can be looked up at once."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from moviola.core.events import Event, Resigned, TakenBack
from moviola.core.game import AnyGame, State


class Timeline:
    """`states[N]` is the table after the Nth event. States share whatever did not change."""

    def __init__(self, game: AnyGame, start: State, events: Sequence[Event] = ()) -> None:
        self.game = game
        self.events: list[Event] = []
        self.states: list[State] = [start]
        # For each take-back's step: the step that it returns to, through any earlier take-backs.
        self._take_back_targets: dict[int, int] = {}
        self.extend(events)

    def extend(self, events: Sequence[Event], known_states: Sequence[State] = ()) -> None:
        """Append events. `known_states`, the state after each, saves computing them again."""
        states, evolve = self.states, self.game.rules.evolve
        states += known_states
        for event in () if known_states else events:
            if type(event) is TakenBack:
                target = self._take_back_targets.get(event.to, event.to)
                self._take_back_targets[len(states)] = target
                states.append(states[event.to])
            else:
                states.append(evolve(states[-1], event))
        self.events += events

    def up_to(self, step: int) -> "Timeline":
        """A new timeline that ends at that step."""
        part = Timeline(self.game, self.states[0])
        part.extend(self.events[:step], self.states[1 : step + 1])
        targets = self._take_back_targets.items()
        part._take_back_targets = {at: target for at, target in targets if at <= step}
        return part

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

    def start_of_move(self, step: int) -> int | None:
        """The step of the move that this step belongs to. None for step 0 or a take-back."""
        start = next(filter(self.is_move, range(step, 0, -1)), None)
        return None if start is None or isinstance(self.event(start), TakenBack) else start

    def end_of_move(self, step: int) -> int:
        """The step of the last consequence of the move that this step belongs to."""
        while step < self.steps and not self.is_move(step + 1):
            step += 1
        return step

    def before(self, step: int) -> Iterator[int]:
        """This step and those that led to it, latest first, skipping any taken back."""
        while step := self._take_back_targets.get(step, step):
            yield step
            step -= 1

    def between(self, since: int, until: int) -> list[int]:
        """The steps after `since` and up to `until`, in order, skipping any taken back."""
        return [*takewhile(since.__lt__, self.before(until))][::-1]

    def resigned(self, since: int = 0, until: int | None = None) -> set[int]:
        """The seats that resigned after `since` and up to `until`, and did not take it back."""
        events = map(self.event, self.between(since, self.steps if until is None else until))
        return {event.seat for event in events if isinstance(event, Resigned)}

    def last_move_by(self, seat: int) -> int | None:
        """The step of that seat's latest move that has not been taken back."""
        moves = (step for step in self.before(self.steps) if self.is_move(step))
        return next((step for step in moves if self.states[step - 1].to_move == seat), None)


def steps_not_taken_back(events: Sequence[Event]) -> list[int]:
    """The steps that no take-back undid, in order. It is safe on unchecked events."""
    kept, step = [], len(events)
    while step > 0:
        event, step = events[step - 1], step - 1
        if isinstance(event, TakenBack):
            step = min(event.to, step)
        else:
            kept.append(step + 1)
    return kept[::-1]
