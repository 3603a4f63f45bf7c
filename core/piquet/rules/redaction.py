"""What each witness sees of an event. A new event does not type-check until it is listed here."""

from msgspec.structs import replace

from moviola.core.events import Resigned
from moviola.core.piquet.model import events as e
from moviola.core.piquet.model.cards import HIDDEN, Cards
from moviola.core.viewpoint import Witness


def _covered(cards: Cards) -> Cards:
    return (HIDDEN,) * len(cards)


def _own(hands: tuple[Cards, Cards], seat: Witness) -> tuple[Cards, Cards]:
    first, second = hands
    return first if seat == 0 else _covered(first), second if seat == 1 else _covered(second)


def redact(event: e.PiquetEvent, seat: Witness) -> e.PiquetEvent:
    match event:
        case e.Played() | e.Scored() | e.TrickWon() | e.Jumped() | e.TricksCounted() | e.Counted():
            return event
        case e.Dealt(hands=hands, talon=talon):
            talon = talon and _covered(talon)
            return replace(event, hands=_own(hands, seat), talon=talon, blanche=None)
        case e.Discarded() | e.Drew() | e.Peeked():
            return event if event.seat == seat else replace(event, cards=_covered(event.cards))
        case e.Called() | e.Answered():
            return event if event.seat == seat else replace(event, cards=None)
        case e.Declared(compared=(ours, theirs)):
            compared = ours if seat == 0 else None, theirs if seat == 1 else None
            return replace(event, compared=compared)
        case e.Cut() | e.DealerChosen() | e.Joined() | e.Blanche():
            return event
        case e.Extended() | e.GameOver() | Resigned():
            return event
