"""How near each player is to a victory by a card."""

from typing import NamedTuple

from moviola.core.gosu.model import power_vocabulary as v
from moviola.core.gosu.model.power_tasks import Source
from moviola.core.gosu.model.state import State
from moviola.core.gosu.rules.conditions import count, holds
from moviola.core.gosu.rules.lasting_effects import victories

THREAT_DISTANCE = 2


class Progress(NamedTuple):
    """What one player lacks to win by one face-up victory card."""

    seat: int
    by: Source  # the victory card, which may stand in another player's army
    victory: v.Win
    missing: tuple[str, ...]  # the named goblins that are not face up in the player's army
    short: int  # by how much the count would still fall short once those goblins were there
    unmet: int  # how far the card's `if` is from holding

    @property
    def distance(self) -> int:
        """The number of cards that the player lacks."""
        return len(self.missing) + self.short + self.unmet


def victory_progress(state: State) -> list[Progress]:
    """Each player's progress towards each victory card that can serve them, nearest first."""
    if state.winners is not None:
        return []
    found = [
        _progress(state, *victory)
        for owner in state.seats_from(0)
        for victory in victories(state, owner)
    ]
    nearest: dict[tuple[int, str, v.Win], Progress] = {}  # two copies of a card count once
    for each in sorted(found, key=lambda each: (each.distance, each.seat)):
        nearest.setdefault((each.seat, each.by.card, each.victory), each)
    return [each for each in nearest.values() if each.distance]


def threats(state: State) -> list[Progress]:
    """The victories that are within two cards, nearest first."""
    return [each for each in victory_progress(state) if each.distance <= THREAT_DISTANCE]


def _progress(state: State, seat: int, by: Source, victory: v.Win) -> Progress:
    allies = {ally.card.name for ally in state.players[seat].army.face_up}
    missing = tuple(name for name in dict.fromkeys(victory.cards) if name not in allies)
    short = 0
    if victory.count:
        counting = v.counting(victory.count)
        short = victory.at_least - count(state, seat, counting, by)
        if (counting.what, counting.pile) == ("cards", "army") and counting.whose != "enemy":
            short -= sum(state.cards.named[name].fits(counting) for name in missing)
    unmet = _distance_from(state, seat, victory.condition, by)
    return Progress(seat, by, victory, missing, max(short, 0), unmet)


def _distance_from(state: State, seat: int, condition: v.Condition | None, by: Source) -> int:
    """How many cards a condition is from holding. One that counts no cards is one away."""
    if condition == "empty_hand":
        return len(state.players[seat].hand)
    if not isinstance(condition, v.Comparison):
        return int(not holds(state, seat, condition, by))
    figure, gaps = count(state, seat, condition, by), [0]
    for relation, bound in condition.bounds:
        gap = count(state, seat, bound, by) - figure
        gap = gap if relation in ("at_least", "more_than") else -gap
        gaps.append(gap + (relation in ("more_than", "fewer_than")))
    return max(gaps)
