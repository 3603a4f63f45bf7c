"""What holds as things stand: conditions, counts, and the powers that are always on."""

from typing import Literal, NamedTuple, TypeVar

from moviola.core.gosu.model.army import Goblin
from moviola.core.gosu.model.state import State
from moviola.core.gosu.model.tasks import Source
from moviola.core.gosu.model.vocabulary import (
    Condition,
    Count,
    Discount,
    Lasting,
    Measured,
    Price,
    Shield,
    Strength,
    Surcharge,
    Waive,
    Win,
)

L = TypeVar("L", bound=Lasting)


def holds(state: State, seat: int, condition: Condition | None) -> bool:
    match condition:
        case None:
            return True
        case "behind":
            return state.is_behind(seat)
        case "advantage":
            return state.advantage == seat
        case "no_advantage":
            return state.advantage != seat
        case "empty_hand":
            return not state.players[seat].hand
        case "no_tokens":
            return not state.players[seat].tokens


def count(state: State, seat: int, what: Count) -> int:
    """Only what everyone can see is ever counted."""
    player = state.players[seat]
    match what:
        case "hand":
            return len(player.hand)
        case "tokens":
            return player.tokens
        case "goblins":
            return len(player.army.face_up)
        case "clans":
            return len({goblin.card.clan for goblin in player.army.face_up})
        case "prisoners":
            armies = [state.players[other].army for other in state.opponents(seat)]
            return sum(len(army.goblins) - len(army.face_up) for army in armies)
        case "dead":
            return sum(map(state.cards.by_clan["dark"].__contains__, state.discard))
        case clan:
            return [goblin.card.clan for goblin in player.army.face_up].count(clan)


def printed_amount(state: State, seat: int, effect: Measured) -> int:
    return effect.behind if effect.behind and state.is_behind(seat) else effect.amount


def measure(state: State, seat: int, effect: Measured) -> int:
    amount = printed_amount(state, seat, effect)
    return amount * count(state, seat, effect.per) if effect.per else amount


def in_force(state: State, seat: int, kind: type[L]) -> list[tuple[Goblin, L]]:
    """The lasting effects of one kind that a player's goblins have now."""
    player = state.players[seat]
    if kind not in player.army.traits or player.resigned:
        return []
    return [
        (goblin, effect)
        for goblin in player.army.face_up
        if kind in goblin.card.traits
        for effect in goblin.card.lasting
        if isinstance(effect, kind) and holds(state, seat, effect.condition)
    ]


def strength_bonuses(state: State, seat: int) -> list[tuple[Goblin, int]]:
    return [(g, measure(state, seat, effect)) for g, effect in in_force(state, seat, Strength)]


class Part(NamedTuple):
    """Some of an army's strength."""

    kind: Literal["goblins", "power", "round"]  # face value, a lasting power, or for this round
    amount: int
    card: str = ""


def strength_parts(state: State, seat: int) -> list[Part]:
    """They add up to the strength, unless that would be less than nothing."""
    player = state.players[seat]
    return [
        Part("goblins", player.army.value),
        *(Part("power", bonus, g.card.name) for g, bonus in strength_bonuses(state, seat)),
        *(Part("round", change, card) for card, change in player.swings),
    ]


def strength(state: State, seat: int) -> int:
    """What the army would count for in a battle fought now."""
    player = state.players[seat]
    if player.resigned:
        return 0
    bonus = sum([amount for _, amount in strength_bonuses(state, seat)])
    return max(0, player.army.value + bonus + player.morale)


def repricings(
    state: State, seat: int, price: Price, discounts: bool = True
) -> list[tuple[Source, int]]:
    """The player's own discounts, which are negative, and the opponents' surcharges."""
    found = []
    for owner, player in enumerate(state.players):
        kind: type[Discount | Surcharge] = Discount if owner == seat else Surcharge
        sign = -1 if owner == seat else 1
        if kind in player.army.traits and (discounts or sign > 0):
            found += [
                (
                    Source(owner, goblin.place, goblin.card.name),
                    sign * measure(state, owner, effect),
                )
                for goblin, effect in in_force(state, owner, kind)
                if effect.on == price
            ]
    return found


def adjusted(state: State, seat: int, cost: int, price: Price, discounts: bool = True) -> int:
    for _source, change in repricings(state, seat, price, discounts):
        cost += change
    return max(0, cost)


def is_waived(state: State, seat: int, rule: str) -> bool:
    waivers = in_force(state, seat, Waive)
    return bool(waivers) and rule in [effect.rule for _, effect in waivers]


def shield_over(state: State, seat: int, goblin: Goblin) -> Goblin | None:
    """The goblin that keeps opponents' powers away from this one."""
    for guard, shield in in_force(state, seat, Shield):
        if goblin.fits(shield.clan, shield.level):
            return guard
    return None


def champion(state: State, seat: int) -> Goblin | None:
    """The goblin whose own victory condition holds."""
    for goblin, victory in in_force(state, seat, Win):
        if victory.count and count(state, seat, victory.count) < victory.at_least:
            continue
        if {ally.card.name for ally in state.players[seat].army.face_up}.issuperset(victory.cards):
            return goblin
    return None
