"""The powers that are always on: strength bonuses, cost changes, shields and victories."""

from typing import Literal, NamedTuple, TypeVar

from moviola.core.gosu.model import power_vocabulary as v
from moviola.core.gosu.model.army import Goblin
from moviola.core.gosu.model.power_tasks import Source
from moviola.core.gosu.model.state import State
from moviola.core.gosu.rules.conditions import (
    count,
    holds,
    measure,
    printed_amount,
    unknown_cards_skipped,
)
from moviola.core.gosu.rules.goblin_filters import goblins

L = TypeVar("L", bound=v.LastingEffect)


def _face_up(state: State, seat: int, kind: type[L]) -> list[tuple[Source, L]]:
    player = state.players[seat]
    if kind not in player.army.traits or player.resigned:
        return []
    return [
        (Source(seat, goblin.place, goblin.card.name), effect)
        for goblin in player.army.face_up
        if kind in goblin.card.traits
        for effect in goblin.card.lasting
        if isinstance(effect, kind)
    ]


def in_force(state: State, seat: int, kind: type[L]) -> list[tuple[Source, L]]:
    """The lasting effects of one kind that a player's goblins have now."""
    effects = _face_up(state, seat, kind)
    return effects and [each for each in effects if holds(state, seat, each[1].condition, each[0])]


def strength_bonuses(state: State, seat: int) -> list[tuple[Goblin, int]]:
    army, bonuses = state.players[seat].army, in_force(state, seat, v.Strength)
    return [(army[by.place], measure(state, by, effect)) for by, effect in bonuses]


class StrengthPart(NamedTuple):
    """One term of the sum that makes an army's strength."""

    # Face values, a lasting power, or a change for this round.
    kind: Literal["goblins", "power", "round"]
    amount: int
    card: str = ""


def strength_parts(state: State, seat: int) -> list[StrengthPart]:
    """The terms that add up to the strength, before it is raised to at least zero."""
    player = state.players[seat]
    return [
        StrengthPart("goblins", player.army.value),
        *(StrengthPart("power", bonus, g.card.name) for g, bonus in strength_bonuses(state, seat)),
        *(StrengthPart("round", change, card) for card, change in player.round_changes),
    ]


def strength(state: State, seat: int) -> int:
    """What the army would count for in a battle fought now."""
    player = state.players[seat]
    if player.resigned:
        return 0
    bonus = sum([amount for _, amount in strength_bonuses(state, seat)])
    return max(0, player.army.value + bonus + player.round_bonus)


def strength_range(state: State, seat: int) -> tuple[int, int]:
    """The least and the greatest strength possible, given the unknown cards in the discards."""
    player = state.players[seat]
    least = most = 0 if player.resigned else player.army.value + player.round_bonus
    for by, effect in _face_up(state, seat, v.Strength):
        bonus, doubtful = measure(state, by, effect), unknown_cards_skipped(state, effect.condition)
        if doubtful or holds(state, seat, effect.condition, by):
            least += 0 if doubtful else bonus
            most += bonus + printed_amount(state, seat, effect) * unknown_cards_skipped(
                state, effect.per
            )
    return max(0, least), max(0, most)


def cost_changes(
    state: State, seat: int, price: v.Price, discounts: bool = True
) -> list[tuple[Source, int]]:
    """Changes to a cost: the player's discounts (negative) and the opponents' surcharges."""
    found = []
    for owner, player in enumerate(state.players):
        kind: type[v.Discount | v.Surcharge] = v.Discount if owner == seat else v.Surcharge
        if kind in player.army.traits and (discounts or owner != seat):
            sign = -1 if owner == seat else 1
            effects = in_force(state, owner, kind)
            found += [(by, sign * measure(state, by, e)) for by, e in effects if e.on == price]
    return found


def adjusted_cost(
    state: State, seat: int, cost: int, price: v.Price, discounts: bool = True
) -> int:
    for _source, change in cost_changes(state, seat, price, discounts):
        cost += change
    return max(0, cost)


def is_waived(state: State, seat: int, rule: str) -> bool:
    waivers = in_force(state, seat, v.Waive)
    return bool(waivers) and rule in [effect.rule for _, effect in waivers]


def shield_over(state: State, seat: int, goblin: Goblin) -> Source | None:
    """The goblin that shields this one from opponents' powers, if any."""
    for guard, shield in in_force(state, seat, v.Shield):
        if (seat, goblin) in goblins(state, seat, shield, guard):
            return guard
    return None


def victories(state: State, owner: int) -> list[tuple[int, Source, v.Win]]:
    """The victory cards that are face up in `owner`'s army, once for each seat that may use one."""
    return [
        (seat, by, victory)
        for by, victory in _face_up(state, owner, v.Win)
        for seat in (state.seats_from(0) if victory.who == "anyone" else [owner])
    ]


def special_winners(state: State, owner: int) -> list[tuple[int, Source]]:
    """The players who meet a victory condition in `owner`'s army, each with the victory card."""
    return [(seat, by) for seat, by, win in victories(state, owner) if _meets(state, seat, win, by)]


def _meets(state: State, seat: int, victory: v.Win, by: Source) -> bool:
    if victory.count and count(state, seat, victory.count, by) < victory.at_least:
        return False
    allies = {ally.card.name for ally in state.players[seat].army.face_up}
    return allies.issuperset(victory.cards) and holds(state, seat, victory.condition, by)
