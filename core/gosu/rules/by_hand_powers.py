"""Powers that are only text: their owner does ordinary effects, one at a time.

The referee checks that each effect is possible, but not that the text allows it.
"""

from msgspec.structs import replace

from moviola.core.events import Refusal
from moviola.core.gosu.model import power_vocabulary as v
from moviola.core.gosu.model.events import Asked, DoneByHand
from moviola.core.gosu.model.moves import ByHandEffect, DoByHand, GosuMove, Spot
from moviola.core.gosu.model.power_tasks import Apply
from moviola.core.gosu.model.state import State
from moviola.core.gosu.rules.checks import chain_refusal, refuse
from moviola.core.gosu.rules.effect_targets import is_possible, targets
from moviola.core.gosu.rules.move_in_progress import MoveInProgress
from moviola.core.gosu.rules.power_questions import answers, ask, kind_of, pending, wrong_answer
from moviola.core.gosu.rules.power_queue import assign, carry_out
from moviola.core.translation import N_

FOR_PLAYERS: dict[ByHandEffect, v.Effect] = {
    "draw": v.Draw(),
    "discard": v.Discard(),
    "rally": v.Rally(),
    "weaken": v.Weaken(),
    "drain": v.Drain(),
    "recover": v.Recover(),
    "bury": v.Bury(),
    "peek": v.Peek(),
    "look": v.Look(),
    "shuffle": v.Shuffle(),
    "search": v.Search(),
    "put_back": v.PutBack(pile="hand"),
    "advantage": v.Advantage(),
    "extra_turn": v.ExtraTurn(),
    "win": v.Win(),
}
ON_GOBLINS: dict[ByHandEffect, v.Effect] = {
    "destroy": v.Destroy(whose="any"),
    "return": v.Return(whose="any"),
    "trap": v.Trap(whose="any"),
    "release": v.Release(whose="any"),
    "swap": v.Swap(),
    "put_back": v.PutBack(whose="any"),
    "remove": v.Remove(whose="any"),
    "copy": v.Copy(),
}
ON_CARDS: dict[ByHandEffect, v.Effect] = {
    "salvage": v.Salvage(),
    "deploy": v.Deploy(),
    "revive": v.Deploy(pile="discard"),
    "put_back": v.PutBack(pile="discard"),
    "remove": v.Remove(pile="discard"),
    "copy": v.Copy(pile="discard"),
}
EFFECTS = {*FOR_PLAYERS.values(), *ON_GOBLINS.values(), *ON_CARDS.values()}


def needs_consent(move: GosuMove) -> bool:
    """Whether the other players must agree to the move, as the referee cannot judge it."""
    return isinstance(move, DoByHand)


def effect_of(move: DoByHand | DoneByHand) -> v.Effect | None:
    """The effect that the move stands for, or None if it cannot take that kind of target."""
    if isinstance(move.target, Spot | str):
        return (ON_GOBLINS if isinstance(move.target, Spot) else ON_CARDS).get(move.do)
    return FOR_PLAYERS.get(move.do)


def has_amount(move: DoByHand) -> bool:
    return not isinstance(move.target, Spot | str) and isinstance(effect_of(move), v.AmountEffect)


def deeds(state: State) -> list[DoByHand]:
    """Every move that can be made by hand now, each with an amount of 1."""
    if (asked := _by_hand_question(state)) is None:
        return []
    found = [DoByHand(do, at) for do in FOR_PLAYERS for at in (None, *state.opponents(asked.seat))]
    for do, effect in (*ON_GOBLINS.items(), *ON_CARDS.items()):
        if isinstance(effect, v.CardEffect):
            question = _question(state, _task(asked, effect, 1), effect)
            found += [DoByHand(do, target) for target in answers(state, question)]
    return [move for move in found if isinstance(admit(state, move), DoneByHand)]


def admit(state: State, move: DoByHand) -> DoneByHand | Refusal:
    """The move's event, or why it is refused."""
    if (asked := _by_hand_question(state)) is None:
        return refuse("by_hand", N_("No power is waiting to be carried out by hand."))
    effect, target = effect_of(move), move.target
    if effect is None or (move.amount > 1 and not has_amount(move)):
        return refuse("by_hand", N_("That effect does not take such a target or amount."))
    if isinstance(effect, v.CardEffect) and isinstance(target, Spot | str):
        refusal = wrong_answer(state, _question(state, _task(asked, effect, 1), effect), (target,))
    else:
        seat = target if isinstance(target, int) else asked.seat
        own_hand = isinstance(effect, v.Look) and seat == asked.seat
        possible = seat in state.seats_from(0) and is_possible(state, seat, effect, move.amount)
        reason = N_("That cannot be done in full as things stand.")
        refusal = None if possible and not own_hand else refuse("by_hand", reason)
    return refusal or chain_refusal(state) or DoneByHand(asked.seat, move.do, target, move.amount)


def do(progress: MoveInProgress, asked: Asked, move: DoneByHand) -> None:
    """Carries out one effect, and then asks the player again for the next."""
    progress.queue += [asked.task, *asked.waiting]
    if effect := effect_of(move):
        task = _task(asked, effect, move.amount)
        if isinstance(move.target, Spot | str):
            carry_out(progress, task, (move.target,))
        else:
            assign(progress, task, [asked.seat if move.target is None else move.target])


def _by_hand_question(state: State) -> Asked | None:
    asked = pending(state)
    return asked if asked and asked.kind == "by_hand" else None


def _task(asked: Asked, effect: v.Effect, amount: int) -> Apply:
    assert isinstance(asked.task, Apply)
    return replace(asked.task, amount=amount, instead=effect, lent=True, by_hand=True)


def _question(state: State, task: Apply, effect: v.CardEffect) -> Asked:
    """The question that the effect would ask, against which a move's target is checked."""
    return ask(task, task.by.seat, kind_of(effect), targets(state, task, task.by.seat, effect))
