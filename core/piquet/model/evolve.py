"""Applies an event to a state. Nothing here judges."""

from msgspec.structs import replace

from moviola.core.events import Award, Resigned
from moviola.core.piquet.model.cards import HAND_SIZE, HIDDEN, arranged, without
from moviola.core.piquet.model.declarations import kinds
from moviola.core.piquet.model.events import (
    Answered,
    Blanche,
    Called,
    Counted,
    Cut,
    DealerChosen,
    Dealt,
    Declared,
    Discarded,
    Drew,
    Extended,
    GameOver,
    Joined,
    Jumped,
    Peeked,
    PiquetEvent,
    Played,
    Scored,
    TricksCounted,
    TrickWon,
)
from moviola.core.piquet.model.state import Deal, Phase, State, Trick, add, put


def evolve(state: State, event: PiquetEvent) -> State:
    deal = state.deal
    match event:  # the commonest first
        case Played():
            seat = event.seat
            hands = put(deal.hands, seat, without(deal.hands[seat], event.card))
            deal = replace(deal, hands=hands, trick=(*deal.trick, event))
            return replace(state, deal=deal, to_move=1 - seat)
        case Scored():
            return _award(state, event)
        case TrickWon():
            return _gather(state, event)
        case Called():
            deal = replace(deal, dialogue=(*deal.dialogue, event))
            return replace(state, deal=deal, to_move=deal.younger)
        case Answered():
            phase = "play" if event.kind == kinds(state.options)[-1] else "calls"
            deal = replace(deal, dialogue=(*deal.dialogue, event), phase=phase)
            return replace(state, deal=deal, to_move=deal.elder)
        case Declared() | TricksCounted() | Jumped() | Blanche():
            return _award(state, event)
        case Discarded():
            return _discard(state, event)
        case Drew():
            return replace(state, deal=_draw(deal, event))
        case Dealt():
            return _deal(state, event)
        case Counted():
            return replace(state, deal=replace(deal, dialogue=(*deal.dialogue, event)))
        case Peeked():
            talon = event.cards + deal.talon[len(event.cards) :]
            return replace(state, deal=replace(deal, talon=talon))
        case Cut():
            return replace(state, cut=event.cards)
        case DealerChosen():
            return replace(state, next_dealer=event.seat)
        case Joined():
            return replace(
                state,
                next_dealer=event.dealer,
                scores=event.scores,
                deal_number=event.deals_played,
                extended=0 < state.options.deals <= event.deals_played,
            )
        case Extended():
            return replace(state, extended=True)
        case Resigned():
            return replace(state, to_move=None)
        case GameOver():
            winners = () if event.seat is None else (event.seat,)
            return replace(state, to_move=None, winners=winners, settlement=event.settlement)


def _deal(state: State, event: Dealt) -> State:
    phase: Phase = "calls" if event.talon is None else "exchange"
    hands = arranged(event.hands[0]), arranged(event.hands[1])
    deal = Deal(event.dealer, phase, hands, event.talon or ())
    return replace(
        state,
        deal=deal,
        past=state.deals,
        to_move=deal.elder,
        next_dealer=deal.elder,
        deal_number=state.deal_number + 1,
    )


def _discard(state: State, event: Discarded) -> State:
    deal, seat = state.deal, event.seat
    hand = deal.hands[seat]
    for card in event.cards:
        hand = without(hand, card)
    deal = replace(
        deal,
        hands=put(deal.hands, seat, hand),
        discards=put(deal.discards, seat, event.cards),
        phase="calls" if seat == deal.younger else "exchange",
    )
    return replace(state, deal=deal, to_move=1 - seat)


def _draw(deal: Deal, event: Drew) -> Deal:
    # An elder who has peeked knows what younger takes, without being shown.
    pairs = zip(event.cards, deal.talon, strict=False)
    cards = tuple([top if card == HIDDEN else card for card, top in pairs])
    return replace(
        deal,
        hands=put(deal.hands, event.seat, arranged(deal.hands[event.seat] + cards)),
        drawn=put(deal.drawn, event.seat, cards),
        talon=deal.talon[len(cards) :],
    )


def _gather(state: State, event: TrickWon) -> State:
    deal, winner = state.deal, event.seat or 0
    tricks = (*deal.tricks, Trick(deal.trick[0].seat, event.led, event.reply, winner))
    deal = replace(deal, trick=(), tricks=tricks, won=add(deal.won, winner, 1))
    if len(tricks) == HAND_SIZE:
        return replace(state, deal=replace(deal, phase="over"), to_move=None)
    return replace(state, deal=deal, to_move=winner)


def _award(state: State, event: Award) -> State:
    deal, seat = state.deal, event.seat or 0
    deal = replace(deal, awards=(*deal.awards, event), points=add(deal.points, seat, event.points))
    return replace(state, deal=deal, scores=add(state.scores, seat, event.points))
