"""Which powers an event sets off, in the order in which they fire."""

from collections.abc import Sequence

from moviola.core.events import Value
from moviola.core.gosu.model import events as e
from moviola.core.gosu.model.state import State
from moviola.core.gosu.model.tasks import Fire, Source
from moviola.core.gosu.model.vocabulary import Trigger

PARTING: set[Trigger] = {"mutated", "destroyed"}
"""These fire for a goblin that is no longer in play."""


class Cue(Value, frozen=True):
    """What an event says to the goblins of one army, or to one of them."""

    seat: int
    triggers: set[Trigger]
    only: Source | None = None
    about: Source | None = None  # another goblin, to which it happened


def cues(event: e.GosuEvent) -> Sequence[Cue]:
    """For a table of four: seats that are empty hear nothing."""
    match event:
        case e.Played() | e.Deployed():
            new = Source(event.seat, event.place, event.card)
            return Cue(event.seat, {"enter"}, new), Cue(event.seat, {"ally_enters"}, about=new)
        case e.Passed():
            return [Cue(event.seat, {"pass"})]
        case e.Mutated(seat=seat):
            new = Source(seat, event.place, event.card)
            return [
                Cue(seat, {"mutated"}, Source(seat, event.place, event.old)),
                Cue(seat, {"enter", "enter_by_mutation"}, new),
                Cue(seat, {"ally_enters", "ally_mutates"}, about=new),
                *(Cue(other, {"enemy_mutates"}, about=new) for other in _from(seat)[1:]),
            ]
        case e.Activated():
            return [Cue(event.seat, {"activate"}, Source(event.seat, event.place, event.card))]
        case e.Destroyed():
            return [Cue(event.seat, {"destroyed"}, Source(event.seat, event.place, event.card))]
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
    fires = []
    for cue in cues(event):
        for source in _hearers(before, cue, after):
            for index, power in enumerate(after.cards.named[source.card].powers):
                if power.when in cue.triggers and (
                    not cue.about or after.cards.named[cue.about.card].fits(power.clan, None)
                ):
                    fires.append(Fire(source, index, cue.about))
    return fires


def _hearers(before: State, cue: Cue, after: State) -> Sequence[Source]:
    if cue.only:
        asleep = "destroyed" in cue.triggers and (was := before.goblin(cue.only)) and was.trapped
        return () if asleep else (cue.only,)
    if cue.seat >= len(after.players):
        return ()
    army = after.players[cue.seat].army
    if army.traits.isdisjoint(cue.triggers):
        return ()
    sources = (Source(cue.seat, goblin.place, goblin.card.name) for goblin in army.face_up)
    return [source for source in sources if source != cue.about]
