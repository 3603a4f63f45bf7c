"""Referees one seat's copy, with stand-ins for the cards that it does not show.

The copy is taken at its word for what came out of hiding. All that follows is decided again.
"""

from collections.abc import Callable, Sequence
from functools import reduce

from msgspec.structs import replace

from moviola.core.chance import Recorded
from moviola.core.events import Refusal
from moviola.core.language import N_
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
from moviola.core.piquet.model.declarations import Kind
from moviola.core.piquet.model.events import Blanche, Counted, Drew, Peeked, PiquetEvent
from moviola.core.piquet.model.evolve import evolve
from moviola.core.piquet.model.moves import Call, Discard, Lay, PiquetMove, Play
from moviola.core.piquet.model.state import Deal, State, put
from moviola.core.piquet.record.heard import Heard, heard_by
from moviola.core.piquet.record.history import outcomes_of
from moviola.core.piquet.rules.checks import objection
from moviola.core.piquet.rules.redaction import redact
from moviola.core.piquet.rules.referee import follow, in_full
from moviola.core.viewpoint import ONLOOKER, Witness


def audit(
    view: State, move: PiquetMove, events: Sequence[PiquetEvent], seat: Witness
) -> Sequence[PiquetEvent] | Refusal:
    if seat is ONLOOKER:  # with neither hand in sight, nothing stands against them
        return events
    after = reduce(evolve, events, view).deal
    if HIDDEN in after.hands[seat]:
        reason = N_("A player sees their own cards, but this copy hides {player}'s.")
        return Refusal("piquet.deal", reason, {"player": seat})
    heard = heard_by(after, seat)

    def their_call(kind: Kind) -> Cards:
        return heard.get(kind, Heard(kind)).stand_in(view.options)

    def call(state: State) -> Cards:
        return in_full(state) if state.to_move == seat else their_call(state.kind_to_call)

    state = view
    if isinstance(move, Lay):
        move = _possible_deal(move, events, seat)
    elif view.to_move is not None:
        deal = _with_calls(view.deal, 1 - seat, their_call)
        if view.to_move == seat and isinstance(move, Discard):
            deal = replace(deal, talon=_talon_as_drawn(deal, events))
        elif view.to_move != seat:
            if isinstance(move, Play) and (refusal := _revoke(deal, 1 - seat, move.card)):
                return refusal
            move, hand = _possible_move(deal, move, 1 - seat, their_call)
            deal = replace(deal, hands=put(deal.hands, 1 - seat, hand))
        state = replace(view, deal=deal)
    if refusal := objection(state, move):
        return refusal
    expected = follow(state, move, Recorded(outcomes_of(events[0])), call)
    return [redact(event, seat) for event in expected.events]


def _with_calls(deal: Deal, seat: int, call: Callable[[Kind], Cards]) -> Deal:
    if deal.tricks:  # by now, all that was called has been scored
        return deal
    dialogue = (
        said
        if isinstance(said, Counted) or said.seat != seat
        else replace(said, cards=call(said.kind))
        for said in deal.dialogue
    )
    return replace(deal, dialogue=tuple(dialogue))


def _possible_move(
    deal: Deal, move: PiquetMove, seat: int, call: Callable[[Kind], Cards]
) -> tuple[PiquetMove, Cards]:
    """A move that would look like this one, and a hand for the hidden player to make it from."""
    match move:
        case Discard():
            return Discard(PACK[: len(move.cards)]), PACK[:HAND_SIZE]
        case Call():
            return Call(move.kind, call(move.kind)), call(move.kind)
        case Play() if move.card not in _seen(deal):
            return move, (move.card, *without(deal.hands[seat], HIDDEN))
        case _:
            return move, deal.hands[seat]


def _possible_deal(move: Lay, events: Sequence[PiquetEvent], seat: int) -> Lay:
    """The other hand has a court card if it can, unless it was shown without one."""
    blanche = next((event for event in events if isinstance(event, Blanche)), None)
    own, shown = move.hands[seat], blanche.cards if blanche and blanche.seat != seat else ()
    unseen = [card for card in PACK if card not in own + shown]
    rest = (*shown, *sorted(unseen, key=lambda card: card[0] not in COURTS))
    hands = put((own, own), 1 - seat, rest[:HAND_SIZE])
    if move.talon is None:
        return Lay(move.dealer, hands, None, blanche.seat if blanche else None)
    return Lay(move.dealer, hands, rest[HAND_SIZE:])


def _talon_as_drawn(deal: Deal, events: Sequence[PiquetEvent]) -> Cards:
    """With the cards on top that the seat says it saw there, as far as they could be."""
    said = [card for event in events if isinstance(event, Drew | Peeked) for card in event.cards]
    seen = _seen(deal)
    unseen = dict.fromkeys(card for card in (*known(said), *PACK) if card not in seen)
    return tuple(unseen)[: len(deal.talon)]


def _seen(deal: Deal) -> set[Card]:
    placed = (*deal.hands, *deal.discards, deal.talon, deal.played)
    return {card for cards in placed for card in cards} - {HIDDEN}


def _revoke(deal: Deal, seat: int, card: Card) -> Refusal | None:
    if card[1] not in deal.voids(seat):
        return None
    reason = N_("{player} plays {card} after failing to follow that suit.")
    return Refusal("piquet.follow", reason, {"player": seat, "card": card})
