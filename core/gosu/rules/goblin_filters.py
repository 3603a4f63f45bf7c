"""Finds the goblins that an effect, a count or a condition refers to."""

from moviola.core.gosu.model import power_vocabulary as v
from moviola.core.gosu.model.army import PLACES, Goblin, Place
from moviola.core.gosu.model.power_tasks import Source
from moviola.core.gosu.model.state import State


def goblins(
    state: State, seat: int, pick: v.CardFilter, by: Source | None
) -> list[tuple[int, Goblin]]:
    """The matching goblins, face up or trapped, each with its owner.

    The filter's `whose` is relative to `seat`, and its `near` is relative to `by`.
    """
    found = []
    for owner in armies(state, seat, pick.whose):
        army = state.players[owner].army
        for goblin in (
            map(army.__getitem__, army.free_places) if v.needs_free(pick) else army.goblins
        ):
            if goblin.card.fits(pick) and not (pick.clan and goblin.trapped):
                found.append((owner, goblin))
    if pick.whose == "this":
        found = [(owner, goblin) for owner, goblin in found if by and goblin == state.goblin(by)]
    if near := v.several(pick.near):
        found = [(owner, g) for owner, g in found if by and _is_near(by, owner, g.place, near)]
    return found


def armies(state: State, seat: int, whose: v.Whose) -> list[int]:
    match whose:
        case "own" | "this":
            return [seat]
        case "enemy":
            return state.opponents(seat)
        case "any":
            return state.seats_from(seat)


def _is_near(by: Source, seat: int, place: Place, near: tuple[v.Near, ...]) -> bool:
    (row, column), (by_row, by_column) = PLACES[place], PLACES[by.place]
    ways: dict[v.Near, bool] = {
        "row": row == by_row,
        "column": column == by_column,
        "neighbour": seat == by.seat and abs(row - by_row) + abs(column - by_column) == 1,
    }
    return any(ways[way] for way in near)
