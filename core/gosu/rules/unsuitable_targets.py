"""Says why an effect cannot act on a goblin or a card. `effect_targets` decides whether it can."""

from moviola.core.gosu.model import power_vocabulary as v
from moviola.core.gosu.model.cards import Card
from moviola.core.gosu.model.moves import Answer, Spot
from moviola.core.gosu.model.power_tasks import Apply
from moviola.core.gosu.model.state import State
from moviola.core.gosu.rules.effect_targets import is_mutating
from moviola.core.gosu.rules.goblin_filters import armies
from moviola.core.translation import N_


def why_unsuitable(
    state: State, task: Apply, seat: int, effect: v.CardEffect, answer: Answer
) -> str:
    """The reason, with `{card}` for the power's card. Empty if there is no specific one."""
    if isinstance(answer, Spot) and effect.pile == "army":
        goblin = state.players[answer.seat].army.at(answer.place)
        if goblin is None:
            return ""
        card, reason = goblin.card, _goblin_reason(state, seat, effect, answer)
    elif effect.pile != "army" and answer in state.cards.named:
        if answer not in state.pile(effect.pile, seat):
            return ""
        card, reason = state.cards.named[str(answer)], ""
    else:
        return ""
    if reason := reason or _card_reason(state, task, seat, effect, card):
        return reason
    if task.those is not None and answer not in task.those:
        return N_("{target} is not one of the cards that {card} has just acted on.")
    return N_("{target} does not stand where {card} reaches.") if effect.near else ""


def _goblin_reason(state: State, seat: int, effect: v.CardEffect, spot: Spot) -> str:
    if spot.seat not in armies(state, seat, effect.whose):
        if effect.whose == "enemy":
            return N_("{card} needs an enemy, and {target} is not one.")
        return N_("{card} needs one of the player's own goblins, and {target} is not one.")
    if is_mutating(state, spot.seat, spot.place):
        return N_("{target} is in the middle of a mutation.")
    if not state.players[spot.seat].army[spot.place].trapped:
        return N_("{target} is not trapped.") if isinstance(effect, v.Release) else ""
    if effect.clan or isinstance(effect, v.Trap | v.Copy):
        return N_("{target} is trapped, so it shows no clan and has no powers.")
    return ""


def _card_reason(state: State, task: Apply, seat: int, effect: v.CardEffect, card: Card) -> str:
    if not card.fits(effect):
        return N_("{target} does not have the clan, level or name that {card} asks for.")
    match effect:
        case v.Deploy() if card.level not in state.players[seat].army.room:
            return N_("The army has no room for a goblin of the level of {target}.")
        case v.Copy() if card.copyable_power is None:
            return N_("{target} has no power that can be copied.")
        case v.Swap() if card.level != state.cards.named[task.by.card].level:
            return N_("{target} is not of the same level as {card}.")
        case _:
            return ""
