"""Checks a seat's or an onlooker's copy of a game, with substitutes for the cards that it hides.

Cards that the copy reveals are trusted. Everything that follows from them is decided again.
"""

from collections.abc import Callable, Sequence
from functools import partial, reduce

from msgspec.structs import replace

from moviola.core.chance import RecordedChance
from moviola.core.events import Refusal
from moviola.core.piquet import dispatch
from moviola.core.piquet.knowledge.card_sets import has_card
from moviola.core.piquet.knowledge.heard_calls import HeardCall, heard_by
from moviola.core.piquet.knowledge.seen_cards import located_cards, voids
from moviola.core.piquet.model.cards import (
    COURTS,
    HAND_SIZE,
    HIDDEN,
    PACK,
    Card,
    Cards,
    known,
    without,
)
from moviola.core.piquet.model.declarations import CallKind
from moviola.core.piquet.model.events import Blanche, Counted, Drew, Peeked, PiquetEvent
from moviola.core.piquet.model.evolve import evolve
from moviola.core.piquet.model.moves import Call, Discard, Lay, PiquetMove, Play, Recount, TableMove
from moviola.core.piquet.model.state import Deal, State, set_for_seat
from moviola.core.piquet.record.history import outcomes_of
from moviola.core.piquet.rules.decide import decide, full_call_due
from moviola.core.piquet.rules.redaction import redact
from moviola.core.piquet.rules.refusals import refuse
from moviola.core.translation import N_
from moviola.core.viewpoint import Witness

Calls = Callable[[CallKind], Cards]


def audit(
    view: State, move: PiquetMove, events: Sequence[PiquetEvent], witness: Witness
) -> Sequence[PiquetEvent] | Refusal:
    after = reduce(evolve, events, view).deal
    if isinstance(move, Recount):
        return _check_account(view, move, events, after) or events
    if isinstance(witness, int) and HIDDEN in after.hands[witness]:
        reason = N_("A player sees their own cards, but this copy hides {player}'s.")
        return Refusal("piquet.deal", reason, {"player": witness})
    weakest = _expected_events(
        view, move, events, witness, _substitute_calls(after, view, witness, False)
    )
    if _begins_with(weakest, events):
        return weakest
    # A truncated file may stop before a declaration that won the game. Such a win is announced
    # early, so try the highest-scoring calls too.
    richest = _expected_events(
        view, move, events, witness, _substitute_calls(after, view, witness, True)
    )
    return richest if _begins_with(richest, events) else weakest


def _check_account(
    view: State, move: Recount, events: Sequence[PiquetEvent], told: Deal
) -> Refusal | None:
    """The copy's points must be possible for its account, which hides more than the original."""
    if move.account.irregular:  # its faults may be in hidden cards: check only the turn to deal
        return dispatch.objection(view, Recount(replace(move.account, scored=(0, 0))))
    blanche = next((event.seat for event in events if isinstance(event, Blanche)), None)
    move = Recount(replace(move.account, blanche=blanche))
    ruled = dispatch.decide(view, move, RecordedChance())
    if isinstance(ruled, Refusal):
        return ruled
    expected = ruled.state.deal
    # Check only the upper bound, since a truncated copy lacks its later points.
    if any(told.points[s] > expected.points[s] + expected.slack[s] for s in (0, 1)):
        return refuse("account", N_("No deal that fits this account scores so much."))
    return None


def _begins_with(expected: list[PiquetEvent] | Refusal, events: Sequence[PiquetEvent]) -> bool:
    return not isinstance(expected, Refusal) and expected[: len(events)] == list(events)


def _substitute_calls(deal: Deal, view: State, witness: Witness, richest: bool) -> dict[int, Calls]:
    """For each hidden hand, calls that match what was heard."""

    def weakest_call(heard: dict[CallKind, HeardCall], kind: CallKind) -> Cards:
        said = heard.get(kind, HeardCall(kind))
        is_last = kind == next(reversed(heard), None)
        return (
            said.richest(view.options) if richest and is_last else said.weakest_call(view.options)
        )

    calls: dict[int, Calls] = {}
    for seat in (deal.elder, deal.younger):  # elder first: younger's answers depend on those calls
        if seat != witness:
            calls[seat] = partial(weakest_call, heard_by(deal, 1 - seat))
            deal = _with_calls(deal, seat, calls[seat])
    return calls


def _expected_events(
    view: State,
    move: TableMove,
    events: Sequence[PiquetEvent],
    witness: Witness,
    hidden: dict[int, Calls],
) -> list[PiquetEvent] | Refusal:
    def call(state: State) -> Cards:
        return (
            hidden[state.mover](state.kind_to_call)
            if state.mover in hidden
            else full_call_due(state)
        )

    deal, mover = view.deal, view.to_move
    if isinstance(move, Lay):
        move = _possible_deal(move, events, witness)
    elif mover is not None:
        for seat, calls in hidden.items():
            deal = _with_calls(deal, seat, calls)
        if mover in hidden:
            if isinstance(move, Play) and (refusal := _revoke(deal, mover, move.card)):
                return refusal
            move, hand = _possible_move(deal, move, mover, hidden[mover])
            deal = replace(deal, hands=set_for_seat(deal.hands, mover, hand))
        elif isinstance(move, Discard):
            deal = replace(deal, talon=_talon_as_drawn(deal, events))
    expected = decide(replace(view, deal=deal), move, RecordedChance(outcomes_of(events[0])), call)
    if isinstance(expected, Refusal):
        return expected
    return [redact(event, witness) for event in expected.events]


def _with_calls(deal: Deal, seat: int, call: Calls) -> Deal:
    if deal.tricks:  # by now, all that was called has been scored
        return deal
    dialogue = (
        said
        if isinstance(said, Counted) or said.seat != seat
        else replace(said, cards=call(said.kind))
        for said in deal.dialogue
    )
    return replace(deal, dialogue=tuple(dialogue))


def _possible_move(deal: Deal, move: TableMove, seat: int, call: Calls) -> tuple[TableMove, Cards]:
    """A move that would look like this one, and a hand for the hidden player to make it from."""
    match move:
        case Discard():
            return Discard(PACK[: len(move.cards)]), PACK[:HAND_SIZE]
        case Call():
            return Call(move.kind, call(move.kind)), call(move.kind)
        case Play() if not has_card(located_cards(deal), move.card):
            return move, (move.card, *without(deal.hands[seat], HIDDEN))
        case _:
            return move, deal.hands[seat]


def _possible_deal(move: Lay, events: Sequence[PiquetEvent], witness: Witness) -> Lay:
    """Fill in the hidden hands. Each gets court cards, unless it was shown as carte blanche."""
    blanche = next((event for event in events if isinstance(event, Blanche)), None)
    shown = {blanche.seat: blanche.cards} if blanche else {}
    hands = [move.hands[seat] if seat == witness else shown.get(seat, ()) for seat in (0, 1)]
    unseen = [card for card in PACK if card not in hands[0] + hands[1]]
    unseen.sort(key=lambda card: card[0] not in COURTS)
    for _card in range(HAND_SIZE):
        hands = [hand if len(hand) >= HAND_SIZE else (*hand, unseen.pop(0)) for hand in hands]
    if move.talon is None:
        return Lay(move.dealer, (hands[0], hands[1]), None, blanche.seat if blanche else None)
    return Lay(move.dealer, (hands[0], hands[1]), tuple(unseen))


def _talon_as_drawn(deal: Deal, events: Sequence[PiquetEvent]) -> Cards:
    """A talon that starts with the cards that the seat drew or saw, unless they are elsewhere."""
    said = [card for event in events if isinstance(event, Drew | Peeked) for card in event.cards]
    located = located_cards(deal)
    unseen = dict.fromkeys(card for card in (*known(said), *PACK) if not has_card(located, card))
    return tuple(unseen)[: len(deal.talon)]


def _revoke(deal: Deal, seat: int, card: Card) -> Refusal | None:
    if card[1] not in voids(deal, seat):
        return None
    reason = N_("{player} plays {card} after failing to follow that suit.")
    return Refusal("piquet.follow", reason, {"player": seat, "card": card})
