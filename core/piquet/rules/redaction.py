"""What each witness sees of an event. A new event does not type-check until it is listed here."""

from msgspec.structs import replace

from moviola.core.events import Resigned
from moviola.core.piquet.model import events as e
from moviola.core.piquet.model.account import Account, Part, Words
from moviola.core.piquet.model.cards import Cards, covered
from moviola.core.viewpoint import Witness


def _own(hands: tuple[Cards, Cards], seat: Witness) -> tuple[Cards, Cards]:
    first, second = hands
    return first if seat == 0 else covered(first), second if seat == 1 else covered(second)


def redact(event: e.PiquetEvent, seat: Witness) -> e.PiquetEvent:
    match event:
        case e.Played() | e.Scored() | e.TrickWon() | e.Jumped() | e.TricksCounted() | e.Counted():
            return event
        case e.Dealt(hands=hands, talon=talon):
            talon = talon and covered(talon)
            return replace(event, hands=_own(hands, seat), talon=talon, blanche=None)
        case e.Discarded() | e.Drew() | e.Peeked():
            return event if event.seat == seat else replace(event, cards=covered(event.cards))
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
            return e.Recounted(_account(event.account, seat))
        case e.Placed():
            return replace(event, hands=_own(event.hands, seat))
        case e.Quoted(words=words):
            return event if event.seat == seat else replace(event, words=words and _aloud(words))
        case e.Remedied():
            return event if event.seat == seat else replace(event, words=_aloud(event.words))
        case e.Doubted():  # what would beat a call tells of both hands, and of the talon
            return replace(event, unless=())
        case e.Penalized() | e.Tallied() | e.Bounded():
            return event


def _aloud(words: Words) -> Words:
    """A call may have been written down as its cards, but suits are not named."""
    return tuple(replace(said, suit=None, pips=None) for said in words)


def _account(account: Account, seat: Witness) -> Account:
    def others(part: Part) -> Part:
        calls = {kind: _aloud(words) for kind, words in part.calls.items()}
        return Part(covered(part.hand), part.discards and covered(part.discards), part.draws, calls)

    first, second = (p if at == seat else others(p) for at, p in enumerate(account.parts))
    return replace(account, parts=(first, second), talon=account.talon and covered(account.talon))
