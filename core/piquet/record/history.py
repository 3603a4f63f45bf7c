"""Reading a record: the moves behind its events, and what its events are about."""

from collections.abc import Sequence

from moviola.core.events import Proceed, Resign, Resigned
from moviola.core.game import Opens
from moviola.core.piquet.model import events as e
from moviola.core.piquet.model.cards import Cards, known
from moviola.core.piquet.model.declarations import full_call
from moviola.core.piquet.model.moves import Call, Discard, Join, Lay, PiquetMove, Play
from moviola.core.piquet.model.state import State
from moviola.core.piquet.rules.referee import in_full


def move_of(event: e.PiquetEvent) -> PiquetMove | None:
    match event:
        case e.Played():
            return Play(event.card)
        case e.Scored() | e.TrickWon():
            return None
        case e.Discarded():
            return Discard(event.cards)
        case e.Called() | e.Answered() if event.chosen:
            return Call(event.kind, event.cards or ())
        case e.Dealt():
            return Lay(event.dealer, event.hands, event.talon, event.blanche)
        case e.Cut():
            return Proceed()
        case e.Joined():
            return Join(event.dealer, event.scores, event.deals_played)
        case Resigned():
            return Resign(event.seat)
        case _:
            return None


def outcomes_of(event: e.PiquetEvent) -> Sequence[Cards]:
    # A deal is repeated by its `Lay`, which leaves nothing to chance.
    return (event.cards,) if type(event) is e.Cut else ()


def fit(state: State, move: PiquetMove) -> PiquetMove | None:
    """Sinking and sets decide which calls are moves: make the missing ones, drop the extra."""
    if not state.is_calling:
        return None if isinstance(move, Call) else move
    if isinstance(move, Resign):
        return move
    if not isinstance(move, Call):
        return Call(state.kind_to_call, in_full(state))
    # Lesser runs that were called may no longer count.
    cards = full_call(move.kind, move.cards, state.options)
    return move if cards == move.cards else Call(move.kind, cards)


def opens(before: State, event: e.PiquetEvent) -> Opens:
    if isinstance(event, e.Dealt):
        return Opens.LONG_SPAN
    leads = isinstance(event, e.Played) and not before.deal.trick
    return Opens.SHORT_SPAN if leads else Opens.NOTHING


def standing(state: State) -> tuple[int, int]:
    return state.scores


def counted(before: State, after: State) -> list[tuple[int, int]]:
    return [(now - was, now - was) for was, now in zip(before.scores, after.scores, strict=True)]


def causes(history: Sequence[e.PiquetEvent]) -> list[int]:
    chain: list[int] = []
    at = len(history) - 1
    while at > 0 and move_of(history[at]) is None:
        effect = history[at]
        at = next((i for i in reversed(range(at)) if _leads_to(history[i], effect)), 0)
        chain.append(at)
    return chain


def _leads_to(cause: e.PiquetEvent, effect: e.PiquetEvent) -> bool:
    match effect:
        case e.Declared():
            return isinstance(cause, e.Answered) and effect.rule == f"piquet.{cause.kind}"
        case e.Answered():
            return isinstance(cause, e.Called)
        case e.Jumped():
            return isinstance(cause, e.Declared | e.Scored) and cause.seat == effect.seat
        case e.Scored(rule="piquet.lead") | e.Called() | e.Peeked():
            return move_of(cause) is not None
        case e.GameOver():
            return True
        case _:
            return not isinstance(cause, e.Scored | e.Jumped)


def cards_in(before: State, event: e.PiquetEvent) -> Cards:
    match event:
        case e.Played():
            return (event.card,)
        case e.TrickWon():
            return event.led, event.reply
        case e.Scored(rule="piquet.lead"):
            return tuple(played.card for played in before.deal.trick)
        case e.Scored():
            return tuple(c for trick in before.deal.tricks[-1:] for c in (trick.led, trick.reply))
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
