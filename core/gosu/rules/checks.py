"""Checks the moves of a turn, and works out their costs.

`decide`, `legal` and the table all use these checks, so they cannot disagree.
"""

from collections.abc import Sequence
from typing import Any

from moviola.core.events import Refusal
from moviola.core.gosu.model import events as e
from moviola.core.gosu.model import moves as m
from moviola.core.gosu.model.army import ROW_LENGTH, Army, Goblin, Place
from moviola.core.gosu.model.cards import HIDDEN, NUMERALS, Card, missing, without
from moviola.core.gosu.model.power_tasks import Source
from moviola.core.gosu.model.state import State
from moviola.core.gosu.rules.lasting_effects import adjusted_cost, cost_changes, is_waived
from moviola.core.translation import N_

NEW_CLAN_COST = 2
CARDS_FOR_TOKENS = {1: 1, 2: 3}

CHAIN_LIMIT = 30
"""How many powers can fire, be copied or be used by hand in one turn."""


def refuse(rule: str, reason: str, **facts: Any) -> Refusal:
    """Makes a refusal. The narrator shows `player` as a name, and `cost` and `paid` as cards."""
    return Refusal(f"gosu.{rule}", reason, facts)


def turn_event(state: State, action: m.Action | m.Redraw | m.Invoke) -> e.MoveEvent | Refusal:
    """The action's event, or a refusal for the first rule in the rule book that it breaks."""
    if (seat := state.to_move) is None:
        return refuse("turn", N_("It is nobody's turn."))
    if state.question is not None:
        reason = N_("{player} must first answer the question that {card} asks.")
        return refuse("power", reason, player=seat, card=state.question.by.card)
    match action:
        case m.Play():
            return _play(state, seat, action)
        case m.Pass():
            return e.Passed(seat)
        case m.DrawCards():
            refusal = draw_refusal(state, seat, action.count)
            return refusal or e.TokensSpent(seat, 1 if action.count == 1 else 2)
        case m.Mutate():
            return _mutate(state, seat, action)
        case m.Activate(place=place):
            refusal = activation_refusal(state, seat, place)
            return refusal or e.Activated(seat, place, state.name_at(seat, place))
        case m.Redraw():
            hand = tuple(sorted(state.players[seat].hand))
            return redraw_refusal(state, seat) or e.Redrew(seat, hand)
        case m.Invoke(place=place):
            refusal = invocation_refusal(state, seat, place)
            return refusal or e.Invoked(seat, place, state.name_at(seat, place))


# Playing a card.


def play_cost(state: State, seat: int, name: str) -> int | Refusal:
    """How many cards it takes to play this one from the hand, or why it cannot be played."""
    card = state.cards.named[name]
    if refusal := _full_row(state, seat, card) or _unsupported(state, seat, card):
        return refusal
    cost, spare = _price(state, seat, card), _spare(state.players[seat].hand, from_hand=True)
    if cost > spare:
        reason = N_("Row I does not show the {clan} clan, so {card} costs {cost}: too many to pay.")
        return refuse("cost", reason, card=name, clan=card.clan, cost=cost, spare=spare)
    return cost


def _play(state: State, seat: int, move: m.Play) -> e.Played | Refusal:
    player = state.players[seat]
    if move.card not in state.names_in(player.hand):
        return _not_held(state, "turn", seat, move.card)
    card = state.cards.named[move.card]
    return (
        _full_row(state, seat, card)
        or _wrong_price(card, _price(state, seat, card), len(move.paying))
        or _unpaid(state, "cost", seat, move)
        or _unsupported(state, seat, card)
        or e.Played(seat, move.card, player.army.next_place(card.level), _ordered(move.paying))
    )


def _is_new_clan(army: Army, card: Card) -> bool:
    return card.level == 1 and bool(army.rows[0]) and not army.shows(card.clan, 1)


def _price(state: State, seat: int, card: Card) -> int:
    new_clan = _is_new_clan(state.players[seat].army, card)
    return adjusted_cost(state, seat, NEW_CLAN_COST, "play") if new_clan else 0


def _full_row(state: State, seat: int, card: Card) -> Refusal | None:
    if len(state.players[seat].army.rows[card.level - 1]) < ROW_LENGTH:
        return None
    reason = N_("Row {row} is full, so there is no place for {card}.")
    return refuse("row", reason, card=card.name, row=NUMERALS[card.level])


def _wrong_price(card: Card, cost: int, paid: int) -> Refusal | None:
    if paid == cost:
        return None
    if not paid:
        reason = N_("Row I does not show the {clan} clan, so {card} costs {cost} from the hand.")
    elif cost:
        reason = N_("Row I does not show the {clan} clan, so {card} costs {cost}, not {paid}.")
    else:
        reason = N_("{card} costs nothing here, so nothing may be paid for it.")
    return refuse("cost", reason, card=card.name, clan=card.clan, cost=cost, paid=paid)


def _unsupported(state: State, seat: int, card: Card) -> Refusal | None:
    """Checks that a card of level II or III has enough cards, and its clan, below it."""
    if card.level == 1:
        return None
    army, row = state.players[seat].army, NUMERALS[card.level]
    if card.level not in army.room:
        reason = N_("{card} would make row {row} longer than row {below}, which holds {length}.")
        below, length = NUMERALS[card.level - 1], len(army.rows[card.level - 2])
        return refuse("height", reason, card=card.name, row=row, below=below, length=length)
    for level in range(1, card.level):
        if not army.shows(card.clan, level) and not is_waived(state, seat, "clan"):
            reason = N_("{card} needs the {clan} clan face up in row {row}.")
            return refuse("clan", reason, card=card.name, clan=card.clan, row=NUMERALS[level])
    return None


# Mutating.


def mutation_cost(
    state: State, seat: int, place: Place, from_discard: bool = False
) -> int | Refusal:
    """How many cards it takes to mutate that goblin, or why it cannot mutate."""
    goblin = _face_up_goblin(state, seat, place, "mutation")
    if isinstance(goblin, Refusal):
        return goblin
    if goblin.card.mutation is None:
        reason = N_("{card} has no mutation cost, so it cannot mutate.")
        return refuse("mutation", reason, card=goblin.card.name)
    # Discounts do not apply to a mutation from the discards, or it could repeat for ever.
    return adjusted_cost(state, seat, goblin.card.mutation, "mutation", not from_discard)


def mutations(state: State, seat: int, place: Place) -> list[tuple[m.Mutate, int]] | Refusal:
    """Each mutation of that goblin that can be paid for, with its cost; or why there is none."""
    cost = mutation_cost(state, seat, place)
    if isinstance(cost, Refusal):
        return cost
    goblin = state.players[seat].army[place]
    reason = N_("To mutate, {card} needs a level {row} card to become, and {cost} to pay with.")
    return affordable_mutations(state, seat, place) or refuse(
        "mutation", reason, card=goblin.card.name, row=NUMERALS[goblin.card.level], cost=cost
    )


def affordable_mutations(state: State, seat: int, place: Place) -> list[tuple[m.Mutate, int]]:
    player = state.players[seat]
    old, found = player.army[place].card, []
    for from_discard in (False, True) if _can_use_discards(state, seat, old) else (False,):
        names = _mutation_targets(state, seat, old, from_discard)
        cost = names and mutation_cost(state, seat, place, from_discard)
        if type(cost) is int and cost <= _spare(player.hand, from_hand=not from_discard):
            found += [(m.Mutate(place, name, (), from_discard), cost) for name in sorted(names)]
    return found


def _mutation_targets(state: State, seat: int, old: Card, from_discard: bool) -> set[str]:
    """The cards of its level that a goblin can become."""
    pile = state.discard if from_discard else state.players[seat].hand
    return state.cards.by_level[old.level].intersection(state.names_in(pile))


def _mutate(state: State, seat: int, move: m.Mutate) -> e.Mutated | Refusal:
    cost = mutation_cost(state, seat, move.place, move.from_discard)
    if isinstance(cost, Refusal):
        return cost
    hand, old = state.players[seat].hand, state.players[seat].army[move.place].card
    new = state.cards.named.get(move.card)
    if new is None or not (move.from_discard or move.card in state.names_in(hand)):
        return _not_held(state, "mutation", seat, move.card)
    if new.level != old.level:
        reason = N_("{old} is of level {row}, and {card} is not.")
        return refuse("mutation", reason, old=old.name, card=new.name, row=NUMERALS[old.level])
    if len(move.paying) != cost:
        reason = N_("To mutate {old} costs {cost}, not {paid}.")
        return refuse("mutation", reason, old=old.name, cost=cost, paid=len(move.paying))
    if refusal := _unpaid(state, "mutation", seat, move):
        return refusal
    if move.from_discard and not _can_use_discards(state, seat, old):
        reason = N_("{old} is not a Dark goblin, so it cannot mutate into a discarded card.")
        return refuse("zombie", reason, old=old.name, card=new.name)
    if new.name not in _mutation_targets(state, seat, old, move.from_discard):
        absent = refuse("zombie", N_("{card} is not in the discard pile."), card=new.name)
        return all_copies_elsewhere(state, "zombie", state.discard, new.name) or absent
    paying, deferred = _ordered(move.paying), state.mutated_first and "mutated" in old.traits
    return e.Mutated(seat, move.place, old.name, new.name, paying, move.from_discard, deferred)


def _can_use_discards(state: State, seat: int, card: Card) -> bool:
    return card.clan == "dark" or is_waived(state, seat, "zombie")


# Spending tokens.


def activation_refusal(state: State, seat: int, place: Place) -> Refusal | None:
    goblin = _face_up_goblin(state, seat, place, "activate")
    if isinstance(goblin, Refusal):
        return goblin
    if "activate" not in goblin.card.traits:
        reason = N_("{card} has no power that a token can fire.")
    elif goblin.activated:
        reason = N_("{card} already has a token on it.")
    elif not state.players[seat].tokens:
        reason = N_("{player} has no token left for {card}.")
    else:
        return None
    return refuse("activate", reason, player=seat, card=goblin.card.name, place=place)


def draw_refusal(state: State, seat: int, count: int) -> Refusal | None:
    tokens = state.players[seat].tokens
    if count not in CARDS_FOR_TOKENS.values():
        reason = N_("One token draws one card and two draw three. Nothing draws {count}.")
    elif not tokens:
        reason = N_("{player} has no token left to draw with.")
    elif count > CARDS_FOR_TOKENS[tokens]:
        reason = N_("To draw three takes two tokens, and {player} has only one.")
    else:
        return None
    return refuse("draw", reason, player=seat, count=count, tokens=tokens)


# Moves that do not take the turn.


def redraw_refusal(state: State, seat: int) -> Refusal | None:
    player = state.players[seat]
    if not state.redraw:
        reason = N_("These rules allow no new hand.")
    elif not (player.may_redraw and player.hand):
        reason = N_("Only an opening hand can be drawn again, once, before its first turn.")
    elif not state.cards.by_level[1].isdisjoint(player.hand):
        reason = N_("{player} holds a card of level I, and so keeps the hand.")
    else:
        return None
    return refuse("redraw", reason, player=seat)


def invocation_refusal(state: State, seat: int, place: Place) -> Refusal | None:
    goblin = _face_up_goblin(state, seat, place, "by_hand")
    if isinstance(goblin, Refusal):
        return goblin
    if not any(power.when == "always" and power.text for power in goblin.card.powers):
        reason = N_("{card} has no text that always holds.")
        return refuse("by_hand", reason, card=goblin.card.name)
    return chain_refusal(state)


def chain_refusal(state: State) -> Refusal | None:
    if state.chain_length < CHAIN_LIMIT:
        return None
    return refuse("power", N_("The limit of powers in a turn is {limit}."), limit=CHAIN_LIMIT)


# What the actions have in common.


def price_changes(state: State, seat: int, action: m.Action) -> list[tuple[Source, int]]:
    """The goblins whose powers change what the action costs, and by how many cards."""
    match action:
        case m.Play() if _is_new_clan(state.players[seat].army, state.cards.named[action.card]):
            return cost_changes(state, seat, "play")
        case m.Mutate():
            return cost_changes(state, seat, "mutation", not action.from_discard)
        case _:
            return []


def payable_cards(hand: tuple[str, ...], action: m.Action) -> tuple[str, ...]:
    """The cards with which the action can be paid for."""
    match action:
        case m.Play(card=card) | m.Mutate(card=card, from_discard=False):
            return without(hand, [card])
        case _:
            return hand


def _spare(hand: tuple[str, ...], from_hand: bool) -> int:
    """How many cards are left to pay with, once the card that enters play is set aside."""
    return len(hand) - from_hand


def _face_up_goblin(state: State, seat: int, place: Place, rule: str) -> Goblin | Refusal:
    goblin = state.players[seat].army.at(place)
    if goblin is None:
        return refuse(rule, N_("{player} has no goblin at {place}."), player=seat, place=place)
    if goblin.trapped:
        reason = N_("{card} is trapped at {place}, so it can neither mutate nor be activated.")
        return refuse("trap", reason, card=goblin.card.name, place=place)
    return goblin


def all_copies_elsewhere(
    state: State, rule: str, pile: Sequence[object], card: str
) -> Refusal | None:
    """At a partly known table: refuses to name a hidden card if every copy is somewhere else."""
    if not (state.partial and HIDDEN in pile and card in state.cards.named):
        return None
    reason = N_("That unknown card cannot be {card}: every copy is already accounted for.")
    return refuse(rule, reason, card=card)


def _not_held(state: State, rule: str, seat: int, card: str) -> Refusal:
    return all_copies_elsewhere(state, rule, state.players[seat].hand, card) or refuse(
        rule, N_("{player} does not hold {card}."), player=seat, card=card
    )


def _unpaid(state: State, rule: str, seat: int, move: m.Play | m.Mutate) -> Refusal | None:
    if not move.paying:
        return None
    hand = state.players[seat].hand
    spare = payable_cards(hand, move)
    if not (absent := missing(spare, move.paying)):
        return None
    if state.partial and len(absent) <= spare.count(HIDDEN) - move.paying.count(HIDDEN):
        pile = state.discard if isinstance(move, m.Mutate) and move.from_discard else hand
        absent = missing(missing(missing(pile, [move.card]), state.unseen()), absent)
        if not absent:
            return None
        if refusal := all_copies_elsewhere(state, rule, spare, absent[0]):
            return refusal
    if HIDDEN not in (*spare, *move.paying):
        reason = N_("{player} has no {card} to spare for the payment.")
        return refuse(rule, reason, player=seat, card=absent[0])
    if len(spare) < len(move.paying):
        reason = N_("{player} has too few cards left in hand to pay {paid}.")
    else:
        reason = N_("{player} has too few unknown cards for that payment: name those in the hand.")
    return refuse(rule, reason, player=seat, paid=len(move.paying))


def _ordered(paying: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(sorted(paying))
