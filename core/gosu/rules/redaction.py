"""What a seat sees of an event: never the deck, nor another player's hand."""

from msgspec.structs import replace

from moviola.core.gosu.model.cards import HIDDEN
from moviola.core.gosu.model.events import Arranged, Asked, Dealt, Drew, GosuEvent, Reshuffled
from moviola.core.viewpoint import Witness


def redact(event: GosuEvent, seat: Witness) -> GosuEvent:
    match event:
        case Drew() if event.seat != seat:
            return replace(event, cards=_backs(event.cards))
        case Asked(kind="hand") if event.seat != seat:
            return replace(event, options=())
        case Reshuffled():
            return replace(event, deck=_backs(event.deck))
        case Dealt():
            hands = (hand if at == seat else _backs(hand) for at, hand in enumerate(event.hands))
            return replace(event, hands=tuple(hands), deck=_backs(event.deck))
        case Arranged(position=position):
            camps = tuple(
                camp if at == seat else replace(camp, hand=_backs(camp.hand))
                for at, camp in enumerate(position.camps)
            )
            return Arranged(replace(position, camps=camps, deck=_backs(position.deck)))
        case _:
            return event


def _backs(cards: tuple[str, ...]) -> tuple[str, ...]:
    return (HIDDEN,) * len(cards)
