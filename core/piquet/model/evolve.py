"""Applies an event to a state, without checking that the rules allow it."""

from msgspec.structs import replace

from moviola.core.events import Award, Resigned
from moviola.core.piquet.model import events as e
from moviola.core.piquet.model.cards import HAND_SIZE, HIDDEN, Cards, arranged, without
from moviola.core.piquet.model.declarations import call_kinds
from moviola.core.piquet.model.state import (
    NO_DEAL,
    Deal,
    Phase,
    State,
    Trick,
    add_for_seat,
    set_for_seat,
)


def evolve(state: State, event: e.PiquetEvent) -> State:
    deal = state.deal
    match event:  # the commonest first
        case e.Played():
            seat = event.seat
            hands = set_for_seat(deal.hands, seat, without(deal.hands[seat], event.card))
            deal = replace(deal, hands=hands, trick=(*deal.trick, event))
            return replace(state, deal=deal, to_move=1 - seat)
        case e.Scored():
            return _award(state, event)
        case e.TrickWon():
            return _finish_trick(state, event)
        case e.Called():
            deal = replace(deal, dialogue=(*deal.dialogue, event))
            return replace(state, deal=deal, to_move=deal.younger)
        case e.Answered():
            phase = "play" if event.kind == call_kinds(state.options)[-1] else "calls"
            deal = replace(deal, dialogue=(*deal.dialogue, event), phase=phase)
            return replace(state, deal=deal, to_move=deal.elder)
        case e.Declared() | e.TricksCounted() | e.Jumped() | e.Blanche() | e.Penalized():
            return _award(state, event)
        case e.Discarded():
            return _discard(state, event)
        case e.Drew():
            return replace(state, deal=_draw(deal, event))
        case e.Dealt():
            return _begin_deal(state, event.dealer, event.hands, event.talon)
        case e.Counted():
            return replace(state, deal=replace(deal, dialogue=(*deal.dialogue, event)))
        case e.Peeked():
            talon = event.cards + deal.talon[len(event.cards) :]
            return replace(state, deal=replace(deal, talon=talon))
        case e.Cut():
            return replace(state, cut=event.cards)
        case e.DealerChosen():
            return replace(state, next_dealer=event.seat)
        case e.Joined():
            level = event.scores[0] == event.scores[1]
            extended = 0 < state.options.deals < event.deals_played + level
            return replace(
                state,
                next_dealer=event.dealer,
                scores=event.scores,
                deal_number=event.deals_played,
                extended=extended,
            )
        case e.Extended():
            return replace(state, extended=True)
        case Resigned():
            return replace(state, to_move=None)
        case e.GameOver():
            winners = () if event.seat is None else (event.seat,)
            return replace(state, to_move=None, winners=winners, settlement=event.settlement)
        case e.Undecided():
            return replace(state, to_move=None, undecided=True)
        case e.Recounted(account=account):
            state = _begin_deal(state, account.dealer, account.hands, account.talon)
            return replace(state, deal=replace(state.deal, recalled=True))
        case e.Placed():
            deal = replace(deal, hands=event.hands, phase="play")
            return replace(state, deal=deal, to_move=deal.elder)
        case e.Remedied(remedy="redeal"):
            return _cancel_deal(state)
        case e.Quoted() | e.Remedied():
            return state
        case e.Doubted():
            return _award(replace(state, deal=replace(deal, slack=event.slack)), event)
        case e.Bounded():
            deal = replace(deal, slack=event.slack, swing=event.swing)
            return _award(replace(state, deal=deal), event)
        case e.Tallied():
            deal = replace(deal, phase="over", hands=((), ()), trick=(), won=event.tricks)
            return replace(state, deal=deal, to_move=None)


def _begin_deal(
    state: State, dealer: int, hands: tuple[Cards, Cards], talon: Cards | None
) -> State:
    phase: Phase = "calls" if talon is None else "exchange"
    deal = Deal(dealer, phase, (arranged(hands[0]), arranged(hands[1])), talon or ())
    return replace(
        state,
        deal=deal,
        past=state.deals,
        to_move=deal.elder,
        next_dealer=deal.elder,
        deal_number=state.deal_number + 1,
        extended=state.extended or state.undecided,  # an undecided partie that goes on was level
        undecided=False,
    )


def _cancel_deal(state: State) -> State:
    return replace(
        state,
        deal=state.past[-1] if state.past else NO_DEAL,
        past=state.past[:-1],
        to_move=None,
        next_dealer=state.deal.dealer,
        deal_number=state.deal_number - 1,
    )


def _discard(state: State, event: e.Discarded) -> State:
    deal, seat = state.deal, event.seat
    hand = deal.hands[seat]
    for card in event.cards:
        hand = without(hand, card)
    deal = replace(
        deal,
        hands=set_for_seat(deal.hands, seat, hand),
        discards=set_for_seat(deal.discards, seat, event.cards),
        phase="calls" if seat == deal.younger else "exchange",
    )
    return replace(state, deal=deal, to_move=1 - seat)


def _draw(deal: Deal, event: e.Drew) -> Deal:
    # An elder who has peeked knows what younger takes, without being shown.
    pairs = zip(event.cards, deal.talon, strict=False)
    cards = tuple([top if card == HIDDEN else card for card, top in pairs])
    return replace(
        deal,
        hands=set_for_seat(deal.hands, event.seat, arranged(deal.hands[event.seat] + cards)),
        drawn=set_for_seat(deal.drawn, event.seat, cards),
        talon=deal.talon[len(cards) :],
    )


def _finish_trick(state: State, event: e.TrickWon) -> State:
    deal, winner = state.deal, event.seat or 0
    tricks = (*deal.tricks, Trick(deal.trick[0].seat, event.led, event.reply, winner))
    deal = replace(deal, trick=(), tricks=tricks, won=add_for_seat(deal.won, winner, 1))
    if len(tricks) == HAND_SIZE:
        return replace(state, deal=replace(deal, phase="over"), to_move=None)
    return replace(state, deal=deal, to_move=winner)


def _award(state: State, event: Award) -> State:
    deal, seat = state.deal, event.seat or 0
    deal = replace(
        deal, awards=(*deal.awards, event), points=add_for_seat(deal.points, seat, event.points)
    )
    return replace(state, deal=deal, scores=add_for_seat(state.scores, seat, event.points))
