"""The choices that powers leave to players.

Whether a question is asked depends only on what everyone can see.
"""

from moviola.core.events import Refusal
from moviola.core.gosu.model import vocabulary as v
from moviola.core.gosu.model.army import Goblin
from moviola.core.gosu.model.cards import NUMERALS, missing
from moviola.core.gosu.model.events import Asked, Chose
from moviola.core.gosu.model.moves import NO, TOKENS, YES, Answer, Spot
from moviola.core.gosu.model.state import State
from moviola.core.gosu.model.tasks import Apply, Consent, Source
from moviola.core.gosu.rules.checks import refuse
from moviola.core.gosu.rules.lasting import shield_over
from moviola.core.language import N_

POWER = "gosu.power"


def pose(state: State, task: Consent | Apply) -> Asked | tuple[Answer, ...]:
    """The question that the task raises, or its answer where there is no choice to make."""
    by = task.by
    if isinstance(task, Consent):
        return Asked(POWER, by.seat, by, "consent", (YES, NO), task)
    if task.seat is None:
        return _unless_forced(
            Asked(POWER, by.seat, by, "player", (*state.opponents(by.seat),), task)
        )
    hand, effect = state.players[task.seat].hand, state.effect(task)
    match effect:
        case v.Discard() if len(hand) > task.amount:
            return Asked(POWER, task.seat, by, "hand", (*sorted(hand),), task, task.amount)
        case v.Discard():
            return tuple(sorted(hand))
        case v.Deploy(pile="hand"):
            levels = [effect.level] if effect.level else NUMERALS
            if not hand or not any(map(state.players[by.seat].army.has_room, levels)):
                return ()
            # It may be declined, so that a hand with no such card does not give itself away.
            return Asked(POWER, by.seat, by, "hand", (*_cards(state, by, effect, hand), NO), task)
        case v.Deploy() | v.Salvage():
            cards = _cards(state, by, effect, state.discard)
            return _unless_forced(Asked(POWER, by.seat, by, "discard", cards, task))
        case v.Destroy() | v.Return() | v.Trap() | v.Release() | v.Swap() | v.Recover():
            spots = targets(state, by, effect)
            return _unless_forced(Asked(POWER, by.seat, by, "goblin", spots, task))
        case _:
            return ()


def pending(state: State) -> Asked | None:
    """The open question as the rules put it, whatever a file says that it was."""
    question = state.question and pose(state, state.question.task)
    return question if isinstance(question, Asked) else None


def rounds_of(question: Asked) -> int:
    """How often it may be put, this time included: goblins and discards are chosen singly."""
    singly = question.count == 1 and question.kind != "player"
    return question.task.amount if singly and isinstance(question.task, Apply) else 1


def choose(state: State, answers: tuple[Answer, ...]) -> Chose | Refusal:
    if (question := pending(state)) is None:
        return refuse("power", N_("No power is asking a question."))
    card = question.by.card
    wrong = missing(question.options, answers)
    for spot in wrong:
        if isinstance(spot, Spot) and (refusal := _out_of_reach(state, question, spot)):
            return refusal
    if question.count < len(answers) <= rounds_of(question):
        reason = N_("{card} takes its choices one at a time: make a move of each.")
        return refuse("power", reason, card=card, given=len(answers))
    if len(answers) != question.count:
        reason = N_("The number of choices that {card} asks for is {count}, not {given}.")
        return refuse("power", reason, card=card, count=question.count, given=len(answers))
    if wrong and wrong[0] in question.options:
        reason = N_("{choice} is named more often than it can be chosen.")
        return refuse("power", reason, card=card, choice=wrong[0])
    if wrong:
        reason = N_("{choice} is not among the choices that {card} gives: {choices}.")
        return refuse("power", reason, card=card, choice=wrong[0], choices=question.options)
    return Chose(question.seat, tuple(sorted(answers, key=str)))


def targets(state: State, by: Source, effect: v.Aimed | v.Swap | v.Recover) -> tuple[Spot, ...]:
    """The goblins that the effect can act on."""
    spots = []
    for seat in _armies(state, by, effect):
        guarded = seat != by.seat and v.Shield in state.players[seat].army.traits
        for goblin in _within_reach(state, seat, by, effect):
            if not (guarded and shield_over(state, seat, goblin)):
                spots.append(Spot(seat, goblin.place))
    return tuple(spots)


def _unless_forced(question: Asked) -> Asked | tuple[Answer, ...]:
    return question if len(question.options) > 1 else question.options


def _cards(state: State, by: Source, effect: v.Selective, pile: tuple[str, ...]) -> tuple[str, ...]:
    army, named = state.players[by.seat].army, state.cards.named
    return tuple(
        name
        for name in sorted(named.keys() & pile)
        if named[name].fits(effect.clan, effect.level)
        and (isinstance(effect, v.Salvage) or army.has_room(named[name].level))
    )


def _armies(state: State, by: Source, effect: v.Aimed | v.Swap | v.Recover) -> list[int]:
    if isinstance(effect, v.Swap):
        return state.opponents(by.seat)
    if isinstance(effect, v.Recover) or effect.whose in ("own", "this"):
        return [by.seat]
    return state.seats_from(by.seat) if effect.whose == "any" else state.opponents(by.seat)


def _within_reach(
    state: State, seat: int, by: Source, effect: v.Aimed | v.Swap | v.Recover
) -> list[Goblin]:
    player = state.players[seat]
    goblins = player.army.goblins
    if v.needs_free(effect):
        goblins = tuple([player.army[place] for place in player.army.free_places])
    match effect:
        case v.Recover():
            return [goblin for goblin in goblins if goblin.activated and player.tokens < TOKENS]
        case v.Swap():
            this = state.goblin(by)
            return [goblin for goblin in goblins if this and goblin.card.level == this.card.level]
        case v.Trap() | v.Release():
            goblins = tuple(g for g in goblins if g.trapped == isinstance(effect, v.Release))
        case _:
            pass
    if effect.whose == "this":
        goblins = tuple(goblin for goblin in goblins if goblin == state.goblin(by))
    return [goblin for goblin in goblins if goblin.fits(effect.clan, effect.level)]


def _out_of_reach(state: State, question: Asked, spot: Spot) -> Refusal | None:
    """A better reason than that the goblin is not on the list."""
    if not isinstance(question.task, Apply) or spot.seat not in state.seats_from(0):
        return None
    army, card = state.players[spot.seat].army, question.by.card
    if question.kind != "goblin" or not (goblin := army.at(spot.place)):
        return None
    facts = {"card": card, "target": goblin.card.name, "place": spot.place}
    if v.needs_free(state.effect(question.task)) and spot.place not in army.free_places:
        reason = N_("{card} needs a free goblin. {target} at {place} has one above or beside it.")
        return refuse("free", reason, **facts)
    if spot.seat != question.by.seat and (guard := shield_over(state, spot.seat, goblin)):
        reason = N_("{guard} shields {target} at {place} from {card}.")
        return refuse("power", reason, guard=guard.card.name, **facts)
    return None
