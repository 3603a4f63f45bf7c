"""Which powers an event sets off, in the order in which they fire."""

from collections.abc import Sequence

from moviola.core.events import Value
from moviola.core.gosu.model import events as e
from moviola.core.gosu.model.power_tasks import Fire, Source
from moviola.core.gosu.model.power_vocabulary import Power, Trigger, several
from moviola.core.gosu.model.state import State

LEAVING_TRIGGERS: set[Trigger] = {"mutated", "destroyed", "trapped"}
"""Triggers that fire although their goblin is no longer face up in play."""

# Frequent events that trigger nothing. They are skipped for speed.
_NO_TRIGGERS = {e.TokensSpent, e.BattleWon, e.StrengthChanged, e.Salvaged, e.Buried}


class TriggerSignal(Value, frozen=True):
    """Triggers that an event raises in one army, or for `only` one goblin of it."""

    seat: int
    triggers: set[Trigger]
    only: Source | None = None
    about: Source | None = None  # the other goblin that entered play or mutated


def signals_of(event: e.GosuEvent) -> Sequence[TriggerSignal]:
    """The triggers that the event raises. It assumes four seats; empty ones are skipped later."""
    match event:
        case e.Played() | e.Deployed():
            new = Source(event.seat, event.place, event.card)
            return TriggerSignal(event.seat, {"enter"}, new), TriggerSignal(
                event.seat, {"ally_enters"}, about=new
            )
        case e.Passed():
            return [TriggerSignal(event.seat, {"pass", "pass_first"})]
        case e.Mutated(seat=seat) | e.Arrived(seat=seat):
            old, new = Source(seat, event.place, event.old), Source(seat, event.place, event.card)
            leaving = (
                [] if isinstance(event, e.Arrived) else [TriggerSignal(seat, {"mutated"}, old)]
            )
            if isinstance(event, e.Mutated) and event.deferred:
                return leaving
            return [
                *leaving,
                TriggerSignal(seat, {"enter", "enter_by_mutation"}, new),
                TriggerSignal(seat, {"ally_enters", "ally_mutates"}, about=new),
                *(TriggerSignal(other, {"enemy_mutates"}, about=new) for other in _from(seat)[1:]),
            ]
        case e.Activated():
            return [
                TriggerSignal(event.seat, {"activate"}, Source(event.seat, event.place, event.card))
            ]
        case e.Invoked():
            return [
                TriggerSignal(event.seat, {"always"}, Source(event.seat, event.place, event.card))
            ]
        case e.Destroyed():
            victim = Source(event.seat, event.place, event.card)
            return TriggerSignal(event.seat, {"destroyed"}, victim), TriggerSignal(
                event.by.seat, {"you_destroy"}
            )
        case e.Trapped():
            victim = Source(event.seat, event.place, event.card)
            return TriggerSignal(event.seat, {"trapped"}, victim), TriggerSignal(
                event.by.seat, {"you_trap"}
            )
        case e.Drew():
            enemies = (TriggerSignal(other, {"enemy_draws"}) for other in _from(event.seat)[1:])
            return [TriggerSignal(event.seat, {"you_draw"}), *enemies]
        case e.TurnEnded():
            return [TriggerSignal(event.seat, {"turn_end"})]
        case e.RoundBegan():
            return [
                TriggerSignal(
                    seat, {"round", "battle_won" if seat in event.victors else "battle_lost"}
                )
                for seat in _from(event.seat)
            ]
        case _:
            return ()


def _from(seat: int) -> list[int]:
    return [*range(seat, 4), *range(seat)]


def sets_off(event: e.GosuEvent, fired: e.Fired) -> bool:
    return any(
        (signal.seat, signal.about) == (fired.seat, fired.about)
        and fired.when in signal.triggers
        and signal.only in (None, fired.by)
        for signal in signals_of(event)
    )


def triggered(before: State, event: e.GosuEvent, after: State) -> list[Fire]:
    fires: list[Fire] = []
    if type(event) in _NO_TRIGGERS or (type(event) is e.Drew and not after.cards.waits_for_draws):
        return fires
    for signal in signals_of(event):
        for source in (signal.only,) if signal.only else _listeners(after, signal):
            for index, power in enumerate(after.cards.named[source.card].powers):
                if power.when in signal.triggers and _meets_conditions(
                    before, signal, source, power
                ):
                    fires.append(Fire(source, index, signal.about))
    return fires


def _listeners(state: State, signal: TriggerSignal) -> Sequence[Source]:
    if signal.seat >= len(state.players):
        return ()
    army = state.players[signal.seat].army
    if army.traits.isdisjoint(signal.triggers):
        return ()
    goblins = (g for g in army.face_up if not g.card.traits.isdisjoint(signal.triggers))
    return [Source(signal.seat, goblin.place, goblin.card.name) for goblin in goblins]


def _meets_conditions(before: State, signal: TriggerSignal, source: Source, power: Power) -> bool:
    """Checks the extra conditions that some triggers have."""
    match power.when:
        case "destroyed":
            return not before.players[source.seat].army[source.place].trapped
        case "pass_first":
            return not any(before.players[seat].passed for seat in before.seats_from(0))
        case "always":
            return bool(power.text)
        case _ if signal.about:
            clan = before.cards.named[signal.about.card].clan
            return source != signal.about and (not power.clan or clan in several(power.clan))
        case _:
            return True
