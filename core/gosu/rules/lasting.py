"""What holds as things stand: conditions, counts, and the powers that are always on."""

from operator import ge, gt, le, lt
from typing import Literal, NamedTuple, TypeVar

from moviola.core.gosu.model import vocabulary as v
from moviola.core.gosu.model.army import Goblin
from moviola.core.gosu.model.cards import HIDDEN, known
from moviola.core.gosu.model.state import State
from moviola.core.gosu.model.tasks import Source
from moviola.core.gosu.rules.picking import armies, goblins

L = TypeVar("L", bound=v.Lasting)

_RELATIONS = {"at_least": ge, "at_most": le, "more_than": gt, "fewer_than": lt}


def holds(state: State, seat: int, condition: v.Condition | None, by: Source | None = None) -> bool:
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
        case v.Comparison():
            figure = count(state, seat, condition, by)
            return all(
                _RELATIONS[relation](figure, count(state, seat, bound, by))
                for relation, bound in condition.bounds
            )


def count(state: State, seat: int, what: int | v.Count, by: Source | None = None) -> int:
    """Evaluates a count. For opponents' hands, tokens or battles, it takes the largest."""
    if isinstance(what, int):
        return what
    counting = v.SHORTHAND[what] if isinstance(what, str) else what
    players = (state.players[owner] for owner in armies(state, seat, counting.whose))
    match counting.what:
        case "hand":
            return max((len(player.hand) for player in players), default=0)
        case "tokens":
            return max((player.tokens for player in players), default=0)
        case "battles":
            return max((player.battles for player in players), default=0)
        case "cards" | "clans" if counting.pile == "army":
            picked = goblins(state, seat, counting, by)
            cards = [goblin.card for _, goblin in picked if goblin.trapped == counting.trapped]
        case "cards" if not (counting.clan or counting.level or counting.named):
            return len(state.pile(counting.pile, seat))
        case "cards" | "clans":
            pile = map(state.cards.named.__getitem__, known(state.pile(counting.pile, seat)))
            cards = [card for card in pile if card.fits(counting)]
    return len(cards) if counting.what == "cards" else len({card.clan for card in cards})


def uncounted(state: State, what: object) -> int:
    """How many unknown cards a count or a condition skips, because their faces would matter."""
    if not isinstance(part := v.SHORTHAND["dead"] if what == "dead" else what, v.Counting):
        return 0
    bounds = [bound for _, bound in part.bounds] if isinstance(part, v.Comparison) else []
    needs_faces = part.what == "clans" or part.clan or part.level or part.named
    own = state.pile(part.pile, 0).count(HIDDEN) if needs_faces else 0
    return own + sum(uncounted(state, bound) for bound in bounds)


def printed_amount(state: State, seat: int, effect: v.Measured) -> int:
    """The amount on the card, or its bracketed amount if the player is behind."""
    return effect.behind if effect.behind and state.is_behind(seat) else effect.amount


def measure(state: State, by: Source, effect: v.Measured) -> int:
    """The effect's amount, multiplied by its `per` count if it has one."""
    amount = printed_amount(state, by.seat, effect)
    return amount * count(state, by.seat, effect.per, by) if effect.per else amount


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


class Part(NamedTuple):
    """One term of the sum that makes an army's strength."""

    # Face values, a lasting power, or a change for this round.
    kind: Literal["goblins", "power", "round"]
    amount: int
    card: str = ""


def strength_parts(state: State, seat: int) -> list[Part]:
    """The terms that add up to the strength, before it is raised to at least zero."""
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


def strength_range(state: State, seat: int) -> tuple[int, int]:
    """The least and the greatest strength possible, given the unknown cards in the discards."""
    player = state.players[seat]
    least = most = 0 if player.resigned else player.army.value + player.morale
    for by, effect in _face_up(state, seat, v.Strength):
        bonus, doubtful = measure(state, by, effect), uncounted(state, effect.condition)
        if doubtful or holds(state, seat, effect.condition, by):
            least += 0 if doubtful else bonus
            most += bonus + printed_amount(state, seat, effect) * uncounted(state, effect.per)
    return max(0, least), max(0, most)


def repricings(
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


def adjusted(state: State, seat: int, cost: int, price: v.Price, discounts: bool = True) -> int:
    for _source, change in repricings(state, seat, price, discounts):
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


def champions(state: State, owner: int) -> list[tuple[int, Source]]:
    """The players who meet a victory condition in `owner`'s army, each with the victory card."""
    return [
        (seat, by)
        for by, victory in _face_up(state, owner, v.Win)
        for seat in (state.seats_from(0) if victory.who == "anyone" else [owner])
        if _meets(state, seat, victory, by)
    ]


def _meets(state: State, seat: int, victory: v.Win, by: Source) -> bool:
    if victory.count and count(state, seat, victory.count, by) < victory.at_least:
        return False
    allies = {ally.card.name for ally in state.players[seat].army.face_up}
    return allies.issuperset(victory.cards) and holds(state, seat, victory.condition, by)
