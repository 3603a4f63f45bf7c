"""What a seat or an onlooker sees of an event. A new event fails mypy until it is listed here."""

from msgspec.structs import replace

from moviola.core.events import Resigned
from moviola.core.piquet.model import events as e
from moviola.core.piquet.model.account import Account, Part, SpokenCall
from moviola.core.piquet.model.cards import Cards, face_down
from moviola.core.viewpoint import Witness


def _own_hand_only(hands: tuple[Cards, Cards], seat: Witness) -> tuple[Cards, Cards]:
    first, second = hands
    return first if seat == 0 else face_down(first), second if seat == 1 else face_down(second)


def reveals_cards(event: e.PiquetEvent, seat: int) -> bool:
    match event:
        case e.Drew() | e.Peeked():
            return event.seat == seat
        case e.Played() | e.Blanche():
            return event.seat != seat
        case _:
            return isinstance(event, e.Dealt)


def redact(event: e.PiquetEvent, seat: Witness) -> e.PiquetEvent:
    match event:
        case e.Played() | e.Scored() | e.TrickWon() | e.Jumped() | e.TricksCounted() | e.Counted():
            return event
        case e.Dealt(hands=hands, talon=talon):
            talon = talon and face_down(talon)
            return replace(event, hands=_own_hand_only(hands, seat), talon=talon, blanche=None)
        case e.Discarded() | e.Drew() | e.Peeked():
            return event if event.seat == seat else replace(event, cards=face_down(event.cards))
        case e.Called() | e.Answered():
            return event if event.seat == seat else replace(event, cards=None)
        case e.Declared(compared=(ours, theirs)):
            compared = ours if seat == 0 else None, theirs if seat == 1 else None
            return replace(event, compared=compared)
        case e.Cut() | e.DealerChosen() | e.Joined() | e.Blanche():
            return event
        case e.Extended() | e.GameOver() | e.Undecided() | Resigned():
            return event
        case e.Recounted():
            return e.Recounted(_redact_account(event.account, seat))
        case e.Placed():
            return replace(event, hands=_own_hand_only(event.hands, seat))
        case e.Quoted(words=words):
            return (
                event
                if event.seat == seat
                else replace(event, words=words and _without_suits(words))
            )
        case e.Remedied():
            return (
                event if event.seat == seat else replace(event, words=_without_suits(event.words))
            )
        case e.Doubted():  # `unless` would reveal cards of both hands and of the talon
            return replace(event, unless=())
        case e.Penalized() | e.Tallied() | e.Bounded():
            return event


def _without_suits(words: SpokenCall) -> SpokenCall:
    """The call as the opponent heard it. A sheet may give its suit and pips, which are private."""
    return tuple(replace(said, suit=None, pips=None) for said in words)


def _redact_account(account: Account, seat: Witness) -> Account:
    def others(part: Part) -> Part:
        calls = {kind: _without_suits(words) for kind, words in part.calls.items()}
        return Part(
            face_down(part.hand), part.discards and face_down(part.discards), part.draws, calls
        )

    first, second = (p if at == seat else others(p) for at, p in enumerate(account.parts))
    return replace(account, parts=(first, second), talon=account.talon and face_down(account.talon))
