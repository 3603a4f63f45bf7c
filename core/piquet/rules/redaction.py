"""What each seat sees of an event."""

from msgspec.structs import replace

from moviola.core.piquet.model.cards import HIDDEN, Cards
from moviola.core.piquet.model.events import (
    Answered,
    Called,
    Dealt,
    Declared,
    Discarded,
    Drew,
    Peeked,
    PiquetEvent,
)
from moviola.core.viewpoint import Witness


def _covered(cards: Cards) -> Cards:
    return (HIDDEN,) * len(cards)


def redact(event: PiquetEvent, seat: Witness) -> PiquetEvent:
    match event:
        case Dealt(hands=(first, second), talon=talon):
            hands = (
                first if seat == 0 else _covered(first),
                second if seat == 1 else _covered(second),
            )
            return replace(event, hands=hands, talon=talon and _covered(talon), blanche=None)
        case Discarded() | Drew() | Peeked() if event.seat != seat:
            return replace(event, cards=_covered(event.cards))
        case Called() | Answered() if event.seat != seat:
            return replace(event, cards=None)
        case Declared(compared=(ours, theirs)):
            compared = ours if seat == 0 else None, theirs if seat == 1 else None
            return replace(event, compared=compared)
        case _:
            return event
