"""Groups a game's events into turns, going back from the step that is on screen."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, cast

from moviola.core.events import Resigned
from moviola.core.gosu.model import events as e
from moviola.core.gosu.model.moves import Spot
from moviola.core.gosu.model.state import State
from moviola.core.gosu.rules.battle import strengths
from moviola.replays.story.story import Story

TurnStart = (e.TurnEvent | e.Redrew | e.Invoked | Resigned) | (
    e.Dealt | e.Arranged | e.BattleFought | e.RoundBegan | e.GameWon
)
"""The events that begin a new group."""


class Transition(NamedTuple):
    before: State
    event: e.GosuEvent
    after: State


TurnEvents = Sequence[Transition]
"""A turn with all that its powers did. A deal, a battle and a round's start are groups too."""


def transitions_back(story: Story, step: int) -> Iterator[Transition]:
    """Yields the events from that step back to the start of the game."""
    states = cast(list[State], story.timeline.states)
    for at in story.timeline.before(step):
        yield Transition(states[at - 1], cast(e.GosuEvent, story.timeline.event(at)), states[at])


def turns_back(story: Story, step: int) -> Iterator[TurnEvents]:
    """Yields the turn that the step is in, and then each earlier one."""
    turn: list[Transition] = []
    for transition in transitions_back(story, step):
        turn.insert(0, transition)
        if isinstance(transition.event, TurnStart):
            yield turn
            turn = []


class Battle(NamedTuple):
    """A great battle as it was fought. Winning it can change the armies' strengths."""

    state: State
    strengths: tuple[int, ...]
    events: TurnEvents


def battle_at(story: Story, step: int) -> Battle | None:
    """The battle that the step is part of, or that has just decided the game."""
    for turn in turns_back(story, step):
        before, event, _after = turn[0]
        if isinstance(event, e.BattleFought):
            return Battle(before, event.strengths, turn)
        if not (isinstance(event, e.GameWon) and event.rule == "gosu.victory"):
            break
    return None


def strengths_at(story: Story, step: int) -> Sequence[int]:
    """The strengths to show. At a battle, they are those that it was fought with."""
    battle = battle_at(story, step)
    return battle.strengths if battle else strengths(cast(State, story.timeline.states[step]))


def is_turn_of(seat: int, turn: TurnEvents) -> bool:
    return isinstance(event := turn[0].event, e.TurnEvent) and event.seat == seat


def since_turn_of(seat: int, story: Story, step: int) -> list[TurnEvents]:
    """That seat's last turn and all that followed, in order."""
    found = []
    for turn in turns_back(story, step):
        found.append(turn)
        if is_turn_of(seat, turn):
            break
    return found[::-1]


def lost_goblins(turns: Sequence[TurnEvents]) -> dict[Spot, str]:
    """The goblins that left an army in these turns, by where they stood."""
    return {
        Spot(event.seat, event.place): event.card
        for turn in turns
        for _before, event, _after in turn
        if isinstance(event, e.Destroyed | e.Returned | e.Moved) and event.place
    }
