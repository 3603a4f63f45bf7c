"""Questions about recorded events: the move behind one, its causes, and the cards in it."""

from collections.abc import Sequence

from msgspec.structs import replace

from moviola.core.events import Proceed, Resign, Resigned
from moviola.core.game import SpanStart
from moviola.core.piquet.knowledge.card_sets import has_card
from moviola.core.piquet.knowledge.seen_cards import located_cards, voids
from moviola.core.piquet.model import events as e
from moviola.core.piquet.model import moves as m
from moviola.core.piquet.model.cards import HIDDEN, Cards, known
from moviola.core.piquet.model.declarations import full_call
from moviola.core.piquet.model.state import State, set_for_seat
from moviola.core.piquet.rules.decide import full_call_due


def move_of(event: e.PiquetEvent) -> m.PiquetMove | None:
    match event:
        case e.Played():
            return None if event.recalled else m.Play(event.card)
        case e.Scored() | e.TrickWon():
            return None
        case e.Discarded():
            return None if event.recalled else m.Discard(event.cards)
        case e.Called() | e.Answered() if event.chosen:
            return m.Call(event.kind, event.cards or ())
        case e.Dealt():
            return m.Lay(event.dealer, event.hands, event.talon, event.blanche)
        case e.Cut():
            return m.CutAndChoose() if event.chosen else Proceed()
        case e.Recounted():
            return m.Recount(event.account)
        case e.Joined():
            return m.Join(event.dealer, event.scores, event.deals_played)
        case Resigned():
            return Resign(event.seat)
        case _:
            return None


def outcomes_of(event: e.PiquetEvent) -> Sequence[Cards]:
    # Only the cut uses chance. A deal is replayed as a `Lay`, which names every card.
    return (event.cards,) if type(event) is e.Cut else ()


def adapt_move(state: State, move: m.PiquetMove) -> m.PiquetMove | None:
    """Adapt a recorded move to other options: supply a missing call, or drop an extra one."""
    if not state.is_calling or state.deal.recalled:
        return None if isinstance(move, m.Call) else move
    if isinstance(move, Resign):
        return move
    if not isinstance(move, m.Call):
        return m.Call(state.kind_to_call, full_call_due(state))
    # Lesser runs that were called may no longer count.
    cards = full_call(move.kind, move.cards, state.options)
    return move if cards == move.cards else m.Call(move.kind, cards)


def state_for_trying(before: State, event: e.PiquetEvent, move: m.PiquetMove) -> State | None:
    """A state in which another card can be tried in place of one that an account recalls."""
    if not (isinstance(event, e.Played) and event.recalled and isinstance(move, m.Play)):
        return None
    deal, seat, card = before.deal, event.seat, move.card
    hand = deal.hands[seat]
    is_located = has_card(located_cards(deal), card)
    if HIDDEN in hand and not is_located and card[1] not in voids(deal, seat):
        hand = (*hand, card)
    deal = replace(deal, hands=set_for_seat(deal.hands, seat, hand), phase="play", recalled=False)
    return replace(before, deal=deal, to_move=seat)


def span_start(before: State, event: e.PiquetEvent) -> SpanStart:
    if isinstance(event, e.Dealt | e.Recounted):
        return SpanStart.LONG_SPAN
    leads = isinstance(event, e.Played) and not before.deal.trick
    return SpanStart.SHORT_SPAN if leads else SpanStart.NOTHING


def chart_values(state: State) -> tuple[int, int]:
    return state.scores


def counted(before: State, after: State) -> list[tuple[int, int]]:
    """The least and the most that each player scored between two states."""
    deals = after.deals[len(before.deals) :]
    least = [now - was for was, now in zip(before.scores, after.scores, strict=True)]
    return [(own, own + sum(deal.slack[seat] for deal in deals)) for seat, own in enumerate(least)]


def causes(history: Sequence[e.PiquetEvent]) -> list[int]:
    """The indexes of the events that led to the last one, back to the move that began them."""
    found: list[int] = []
    at = len(history) - 1
    while at > 0 and move_of(history[at]) is None:
        effect = history[at]
        at = next((i for i in reversed(range(at)) if _leads_to(history[i], effect)), 0)
        found.append(at)
    return found


def _leads_to(cause: e.PiquetEvent, effect: e.PiquetEvent) -> bool:
    match effect:
        case e.Played() | e.Discarded() | e.Placed() | e.Quoted() | e.Tallied() | e.Bounded():
            return isinstance(cause, e.Recounted)
        case e.Declared() | e.Doubted() | e.Remedied() if isinstance(cause, e.Recounted):
            return True
        case e.Declared() | e.Doubted() if isinstance(cause, e.Quoted):
            return effect.rule == f"piquet.{cause.kind}"
        case e.Remedied():
            return isinstance(cause, e.Quoted) and cause.kind == effect.kind
        case e.Penalized():
            return isinstance(cause, e.Remedied) and cause.rule == effect.rule
        case e.Doubted():
            return False
        case e.Declared():
            return isinstance(cause, e.Answered) and effect.rule == f"piquet.{cause.kind}"
        case e.Answered():
            return isinstance(cause, e.Called)
        case e.Jumped():
            return isinstance(cause, e.Declared | e.Scored) and cause.seat == effect.seat
        case e.Scored(rule="piquet.lead") | e.Called() | e.Peeked():
            return move_of(cause) is not None or isinstance(cause, e.Played)
        case e.GameOver():
            return True
        case _:
            return not isinstance(cause, e.Scored | e.Jumped)


def cards_in(before: State, event: e.PiquetEvent) -> Cards:
    match event:
        case e.Played():
            return known((event.card,))
        case e.TrickWon():
            return known((event.led, event.reply))
        case e.Placed():
            return known(event.hands[0] + event.hands[1])
        case e.Recounted(account=account):
            return known(account.hands[0] + account.hands[1] + (account.talon or ()))
        case e.Scored(rule="piquet.lead"):
            return known(played.card for played in before.deal.trick)
        case e.Scored():
            return known(c for trick in before.deal.tricks[-1:] for c in (trick.led, trick.reply))
        case e.Declared():
            return (event.compared[0] or ()) + (event.compared[1] or ())
        case e.Dealt():
            return known(event.hands[0] + event.hands[1] + (event.talon or ()))
        case e.Cut() | e.DealerChosen() | e.Blanche() | e.Discarded() | e.Drew() | e.Peeked():
            return known(event.cards)
        case e.Called() | e.Answered():
            return event.cards or ()
        case _:
            return ()
