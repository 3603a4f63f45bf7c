"""Which powers an event sets off, in the order in which they fire."""

from moviola.core.gosu.model import events as e
from moviola.core.gosu.model.state import State
from moviola.core.gosu.model.tasks import Fire, Source
from moviola.core.gosu.model.vocabulary import Trigger

_STIRRING = {e.Played, e.Deployed, e.Passed, e.Mutated, e.Activated, e.Destroyed, e.RoundBegan}


def triggered(before: State, event: e.GosuEvent, after: State) -> list[Fire]:
    if type(event) not in _STIRRING:
        return []
    match event:
        case e.Played() | e.Deployed():
            new = Source(event.seat, event.place, event.card)
            return _own(after, new, {"enter"}) + _watching(after, event.seat, {"ally_enters"}, new)
        case e.Passed():
            return _watching(after, event.seat, {"pass"})
        case e.Mutated():
            new = Source(event.seat, event.place, event.card)
            fires = _own(after, Source(event.seat, event.place, event.old), {"mutated"})
            fires += _own(after, new, {"enter", "enter_by_mutation"})
            fires += _watching(after, event.seat, {"ally_enters", "ally_mutates"}, new)
            for seat in after.opponents(event.seat):
                fires += _watching(after, seat, {"enemy_mutates"}, new)
            return fires
        case e.Activated():
            return _own(after, Source(event.seat, event.place, event.card), {"activate"})
        case e.Destroyed() if not before.players[event.seat].army[event.place].trapped:
            return _own(after, Source(event.seat, event.place, event.card), {"destroyed"})
        case e.RoundBegan():
            fires = []
            for seat in after.seats_from(event.seat):
                result: Trigger = "battle_won" if seat in event.victors else "battle_lost"
                fires += _watching(after, seat, {"round", result})
            return fires
        case _:
            return []


def _own(state: State, source: Source, triggers: set[Trigger]) -> list[Fire]:
    powers = state.cards.named[source.card].powers
    return [Fire(source, index) for index, power in enumerate(powers) if power.when in triggers]


def _watching(
    state: State, seat: int, triggers: set[Trigger], about: Source | None = None
) -> list[Fire]:
    """The powers in one army that wait for something to happen, perhaps to another goblin."""
    army = state.players[seat].army
    if triggers.isdisjoint(army.traits):
        return []
    fires = []
    for goblin in army.face_up:
        if triggers.isdisjoint(goblin.card.traits):
            continue
        source = Source(seat, goblin.place, goblin.card.name)
        for index, power in enumerate(goblin.card.powers):
            fitting = not about or state.cards.named[about.card].fits(power.clan, None)
            if power.when in triggers and fitting and source != about:
                fires.append(Fire(source, index, about))
    return fires
