"""Which powers an event sets off, in the order in which they fire."""

from collections.abc import Sequence

from moviola.core.events import Value
from moviola.core.gosu.model import events as e
from moviola.core.gosu.model.state import State
from moviola.core.gosu.model.tasks import Fire, Source
from moviola.core.gosu.model.vocabulary import Power, Trigger, several

PARTING: set[Trigger] = {"mutated", "destroyed", "trapped"}
"""Triggers that fire although their goblin is no longer face up in play."""

# Frequent events that trigger nothing. They are skipped for speed.
_QUIET = {e.Drew, e.TokensSpent, e.BattleWon, e.StrengthChanged, e.Salvaged, e.Buried}


class Cue(Value, frozen=True):
    """Triggers that an event raises in one army, or for `only` one goblin of it."""

    seat: int
    triggers: set[Trigger]
    only: Source | None = None
    about: Source | None = None  # the other goblin that entered play or mutated


def cues(event: e.GosuEvent) -> Sequence[Cue]:
    """The triggers that the event raises. It assumes four seats; empty ones are skipped later."""
    match event:
        case e.Played() | e.Deployed():
            new = Source(event.seat, event.place, event.card)
            return Cue(event.seat, {"enter"}, new), Cue(event.seat, {"ally_enters"}, about=new)
        case e.Passed():
            return [Cue(event.seat, {"pass", "pass_first"})]
        case e.Mutated(seat=seat) | e.Arrived(seat=seat):
            old, new = Source(seat, event.place, event.old), Source(seat, event.place, event.card)
            parting = [] if isinstance(event, e.Arrived) else [Cue(seat, {"mutated"}, old)]
            if isinstance(event, e.Mutated) and event.deferred:
                return parting
            return [
                *parting,
                Cue(seat, {"enter", "enter_by_mutation"}, new),
                Cue(seat, {"ally_enters", "ally_mutates"}, about=new),
                *(Cue(other, {"enemy_mutates"}, about=new) for other in _from(seat)[1:]),
            ]
        case e.Activated():
            return [Cue(event.seat, {"activate"}, Source(event.seat, event.place, event.card))]
        case e.Invoked():
            return [Cue(event.seat, {"always"}, Source(event.seat, event.place, event.card))]
        case e.Destroyed():
            victim = Source(event.seat, event.place, event.card)
            return Cue(event.seat, {"destroyed"}, victim), Cue(event.by.seat, {"you_destroy"})
        case e.Trapped():
            victim = Source(event.seat, event.place, event.card)
            return Cue(event.seat, {"trapped"}, victim), Cue(event.by.seat, {"you_trap"})
        case e.TurnEnded():
            return [Cue(event.seat, {"turn_end"})]
        case e.RoundBegan():
            return [
                Cue(seat, {"round", "battle_won" if seat in event.victors else "battle_lost"})
                for seat in _from(event.seat)
            ]
        case _:
            return ()


def _from(seat: int) -> list[int]:
    return [*range(seat, 4), *range(seat)]


def sets_off(event: e.GosuEvent, fired: e.Fired) -> bool:
    return any(
        (cue.seat, cue.about) == (fired.seat, fired.about)
        and fired.when in cue.triggers
        and cue.only in (None, fired.by)
        for cue in cues(event)
    )


def triggered(before: State, event: e.GosuEvent, after: State) -> list[Fire]:
    fires: list[Fire] = []
    if type(event) in _QUIET:
        return fires
    for cue in cues(event):
        for source in (cue.only,) if cue.only else _listeners(after, cue):
            for index, power in enumerate(after.cards.named[source.card].powers):
                if power.when in cue.triggers and _is_meant(before, cue, source, power):
                    fires.append(Fire(source, index, cue.about))
    return fires


def _listeners(state: State, cue: Cue) -> Sequence[Source]:
    if cue.seat >= len(state.players):
        return ()
    army = state.players[cue.seat].army
    if army.traits.isdisjoint(cue.triggers):
        return ()
    goblins = (g for g in army.face_up if not g.card.traits.isdisjoint(cue.triggers))
    return [Source(cue.seat, goblin.place, goblin.card.name) for goblin in goblins]


def _is_meant(before: State, cue: Cue, source: Source, power: Power) -> bool:
    """Checks the extra conditions that some triggers have."""
    match power.when:
        case "destroyed":
            return not before.players[source.seat].army[source.place].trapped
        case "pass_first":
            return not any(before.players[seat].passed for seat in before.seats_from(0))
        case "always":
            return bool(power.text)
        case _ if cue.about:
            clan = before.cards.named[cue.about.card].clan
            return source != cue.about and (not power.clan or clan in several(power.clan))
        case _:
            return True
