"""Powers that are only text: their owner does ordinary effects, one at a time.

The referee checks that each effect is possible, but not that the text allows it.
"""

from collections.abc import Sequence
from itertools import permutations

from msgspec.structs import asdict, replace

from moviola.core.events import Refusal
from moviola.core.gosu.model import power_vocabulary as v
from moviola.core.gosu.model.cards import Card, known
from moviola.core.gosu.model.events import Asked, DoneByHand, Swapped
from moviola.core.gosu.model.moves import ByHandEffect, Destination, DoByHand, GosuMove, Spot
from moviola.core.gosu.model.power_tasks import Apply, Source
from moviola.core.gosu.model.state import State
from moviola.core.gosu.rules.checks import chain_refusal, refuse
from moviola.core.gosu.rules.effect_targets import has_room, is_mutating, is_possible, targets
from moviola.core.gosu.rules.move_in_progress import MoveInProgress
from moviola.core.gosu.rules.power_questions import (
    POWER,
    answers,
    ask,
    kind_of,
    pending,
    wrong_answer,
)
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
    "move": v.Remove(pile="hand"),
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
    "move": v.Remove(whose="any"),
    "copy": v.Copy(),
}
ON_CARDS: dict[ByHandEffect, v.Effect] = {
    "salvage": v.Salvage(),
    "deploy": v.Deploy(),
    "revive": v.Deploy(pile="discard"),
    "put_back": v.PutBack(pile="discard"),
    "remove": v.Remove(pile="discard"),
    "move": v.Remove(pile="discard"),
    "copy": v.Copy(pile="discard"),
}
_FROM_REMOVED = v.Salvage(pile="removed")
EFFECTS = {*FOR_PLAYERS.values(), *ON_GOBLINS.values(), *ON_CARDS.values(), _FROM_REMOVED}


def needs_consent(move: GosuMove) -> bool:
    """Whether the other players must agree to the move, as the referee cannot judge it."""
    return isinstance(move, DoByHand)


def effect_of(move: DoByHand | DoneByHand) -> v.Effect | None:
    """The effect that the move stands for, or None if it cannot take that kind of target."""
    to = move.to
    if (move.do == "move") != bool(to) or (move.other and move.do != "swap"):
        return None
    if to and (to.seat is None) == (to.pile in ("hand", "army")):
        return None
    if move.from_removed:
        return _FROM_REMOVED if to and isinstance(move.target, str) else None
    if isinstance(move.target, Spot | str):
        return (ON_GOBLINS if isinstance(move.target, Spot) else ON_CARDS).get(move.do)
    if to and to.pile in ("army", "deck"):
        # These two effects ask for a card of a hand without giving the rest of it away.
        return ON_CARDS["deploy"] if to.pile == "army" else FOR_PLAYERS["put_back"]
    return FOR_PLAYERS.get(move.do)


def deed_of(event: DoneByHand) -> DoByHand:
    return DoByHand(event.do, event.target, event.amount, event.to, event.from_removed, event.other)


def has_amount(move: DoByHand) -> bool:
    return not isinstance(move.target, Spot | str) and isinstance(effect_of(move), v.AmountEffect)


def deeds(state: State) -> list[DoByHand]:
    """Every move that can be made by hand now, each with an amount of 1."""
    if (asked := _by_hand_question(state)) is None:
        return []
    found = [DoByHand(do, at) for do in FOR_PLAYERS for at in (None, *state.opponents(asked.seat))]
    found += [DoByHand(do, spot) for do in ON_GOBLINS for spot in _goblin_levels(state)]
    for do, effect in ON_CARDS.items():
        if isinstance(effect, v.CardEffect):
            question = _question(state, _task(asked, effect, 1), effect)
            found += [DoByHand(do, target) for target in answers(state, question)]
    found += [DoByHand("move", card, from_removed=True) for card in dict.fromkeys(state.removed)]
    found += [
        *_moves_anywhere(state, [move for move in found if move.do == "move"]),
        *_swaps(state),
    ]
    return [move for move in found if isinstance(admit(state, move), DoneByHand)]


def _moves_anywhere(state: State, moves: Sequence[DoByHand]) -> list[DoByHand]:
    places = [Destination(pile, seat) for pile in ("hand", "army") for seat in state.seats_from(0)]
    places += [Destination("deck"), Destination("discard"), Destination("removed")]
    return [replace(move, to=to) for move in moves for to in places]


def _goblin_levels(state: State) -> dict[Spot | str, int]:
    return {
        Spot(seat, goblin.place): goblin.card.level
        for seat in state.seats_from(0)
        for goblin in state.players[seat].army.goblins
    }


def _swaps(state: State) -> list[DoByHand]:
    """Each goblin, paired with each goblin and each discard of its level."""
    levels = _goblin_levels(state) | {
        name: state.cards.named[name].level for name in known(state.discard)
    }
    return [
        DoByHand("swap", first, other=second)
        for first, second in permutations(levels, 2)
        if isinstance(first, Spot) and levels[first] == levels[second]
    ]


def admit(state: State, move: DoByHand) -> DoneByHand | Refusal:
    """The move's event, or why it is refused."""
    if (asked := _by_hand_question(state)) is None:
        return refuse("by_hand", N_("No power is waiting to be carried out by hand."))
    effect, target = effect_of(move), move.target
    if effect is None or (move.amount > 1 and not has_amount(move)):
        return refuse("by_hand", N_("That effect does not take such a target or amount."))
    if move.other and isinstance(target, Spot):
        refusal = swap_refusal(state, target, move.other)
    elif isinstance(effect, v.CardEffect) and isinstance(target, Spot | str):
        question = _question(state, _task(asked, effect, 1, move.to), effect)
        refusal = wrong_answer(state, question, (target,))
    else:
        seat = target if isinstance(target, int) else asked.seat
        own_hand = isinstance(effect, v.Look) and seat == asked.seat
        possible = seat in state.seats_from(0) and is_possible(state, seat, effect, move.amount)
        reason = N_("That cannot be done in full as things stand.")
        refusal = None if possible and not own_hand else refuse("by_hand", reason)
    refusal = refusal or _destination_refusal(state, asked.seat, move, effect)
    return refusal or chain_refusal(state) or DoneByHand(asked.seat, **asdict(move))


def swap_refusal(state: State, spot: Spot, other: Spot | str) -> Refusal | None:
    first, second = _swappable(state, spot), _swappable(state, other)
    if first is None or second is None or spot == other:
        return refuse("by_hand", N_("A swap needs two goblins, or a goblin and a discarded card."))
    if first.level != second.level:
        reason = N_("{card} and {other} are of different levels, so they cannot change places.")
        return refuse("by_hand", reason, card=first.name, other=second.name)
    return None


def _swappable(state: State, at: Spot | str) -> Card | None:
    if isinstance(at, str):
        return state.cards.named.get(at) if at in state.names_in(state.discard) else None
    if at.seat not in state.seats_from(0) or is_mutating(state, at.seat, at.place):
        return None
    goblin = state.players[at.seat].army.at(at.place)
    return goblin.card if goblin else None


def _destination_refusal(
    state: State, mover: int, move: DoByHand, effect: v.Effect
) -> Refusal | None:
    if (to := move.to) is None or not isinstance(effect, v.CardEffect):
        return None
    if to.seat not in (None, *state.seats_from(0)):
        return refuse("by_hand", N_("There is no such player at this table."))
    card: str | None
    owner: int | None
    match move.target:
        case Spot(seat=owner, place=place):
            card = state.name_at(owner, place)
        case str(card):
            owner = None
        case seat:
            card, owner = None, mover if seat is None else seat
    if to == Destination(effect.pile, owner):
        return refuse("by_hand", N_("The card is there already."))
    if card and not has_room(state, to.pile, to.seat or 0, card):
        return refuse("by_hand", N_("That army has no room for {card}."), card=card)
    return None


def do(progress: MoveInProgress, asked: Asked, move: DoneByHand) -> None:
    """Carries out one effect, and then asks the player again for the next."""
    progress.queue += [asked.task, *asked.waiting]
    if move.other and isinstance(move.target, Spot):
        this = _source(progress.state, move.target)
        other = move.other if isinstance(move.other, str) else _source(progress.state, move.other)
        progress.record(
            Swapped(POWER, this.seat, asked.by, this.place, this.card, other, by_hand=True)
        )
    elif effect := effect_of(move):
        task = _task(asked, effect, move.amount, move.to)
        if isinstance(move.target, Spot | str):
            carry_out(progress, task, (move.target,))
        else:
            assign(progress, task, [asked.seat if move.target is None else move.target])


def _source(state: State, spot: Spot) -> Source:
    return Source(spot.seat, spot.place, state.name_at(spot.seat, spot.place))


def _by_hand_question(state: State) -> Asked | None:
    asked = pending(state)
    return asked if asked and asked.kind == "by_hand" else None


def _task(asked: Asked, effect: v.Effect, amount: int, to: Destination | None = None) -> Apply:
    assert isinstance(asked.task, Apply)
    return replace(asked.task, amount=amount, instead=effect, lent=True, by_hand=True, to=to)


def _question(state: State, task: Apply, effect: v.CardEffect) -> Asked:
    """The question that the effect would ask, against which a move's target is checked."""
    return ask(task, task.by.seat, kind_of(effect), targets(state, task, task.by.seat, effect))
