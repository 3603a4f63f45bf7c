"""Evaluates the conditions, counts and amounts in a card's powers."""

from operator import ge, gt, le, lt

from moviola.core.gosu.model import power_vocabulary as v
from moviola.core.gosu.model.cards import HIDDEN, known
from moviola.core.gosu.model.power_tasks import MAX_AMOUNT, Source
from moviola.core.gosu.model.state import State
from moviola.core.gosu.rules.goblin_filters import armies, goblins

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
    counting = v.counting(what)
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


def unknown_cards_skipped(state: State, what: object) -> int:
    """How many unknown cards a count or a condition skips, because their faces would matter."""
    if not isinstance(part := v.SHORTHAND["dead"] if what == "dead" else what, v.Counting):
        return 0
    bounds = [bound for _, bound in part.bounds] if isinstance(part, v.Comparison) else []
    needs_faces = part.what == "clans" or part.clan or part.level or part.named
    own = state.pile(part.pile, 0).count(HIDDEN) if needs_faces else 0
    return own + sum(unknown_cards_skipped(state, bound) for bound in bounds)


def printed_amount(state: State, seat: int, effect: v.AmountEffect) -> int:
    """The amount on the card, or its bracketed amount if the player is behind."""
    return effect.behind if effect.behind and state.is_behind(seat) else effect.amount


def measure(state: State, by: Source, effect: v.AmountEffect) -> int:
    """The effect's amount, multiplied by its `per` count if it has one."""
    amount = printed_amount(state, by.seat, effect)
    if effect.per is None:
        return amount
    return min(amount * count(state, by.seat, effect.per, by), MAX_AMOUNT)
