"""Hides from an event what a seat or an onlooker may not see: the deck and other hands."""

from msgspec.structs import replace

from moviola.core.events import Resigned
from moviola.core.gosu.model import events as e
from moviola.core.gosu.model.cards import HIDDEN
from moviola.core.viewpoint import Witness


def redact(event: e.GosuEvent, witness: Witness) -> e.GosuEvent:
    """Every event is listed, so a new one fails the type check until it says who sees it."""

    def held(cards: tuple[str, ...], seat: int) -> tuple[str, ...]:
        return cards if seat == witness else _backs(cards)

    match event:
        case e.Drew():
            return replace(event, cards=held(event.cards, event.seat))
        case e.Asked():
            private = event.kind in ("hand", "deck") and event.seat != witness
            return replace(event, options=()) if private else event
        case e.Looked():
            return replace(event, cards=held(event.cards, event.seat))
        case e.Chose():
            unseen = event.secret and event.seat != witness
            return replace(event, answers=(HIDDEN,) * len(event.answers)) if unseen else event
        case e.Moved():
            return replace(event, card=HIDDEN) if event.secret and event.seat != witness else event
        case e.Reshuffled() | e.Shuffled():
            return replace(event, deck=_backs(event.deck))
        case e.Dealt():
            hands = tuple(held(hand, seat) for seat, hand in enumerate(event.hands))
            return replace(event, hands=hands, deck=_backs(event.deck))
        case e.Arranged(position=position):
            sides = (replace(c, hand=held(c.hand, seat)) for seat, c in enumerate(position.sides))
            return e.Arranged(replace(position, sides=tuple(sides), deck=_backs(position.deck)))
        case e.Played() | e.Mutated() | e.Activated() | e.TokensSpent() | e.Passed():
            return event
        case e.Redrew() | e.Invoked() | e.DoneByHand() | e.Copied() | e.Arrived() | e.TurnEnded():
            return event
        case e.Fired() | e.BonusEarned() | e.Fizzled() | e.ChainStopped() | e.RoundStopped():
            return event
        case e.Discarded() | e.Buried() | e.Salvaged() | e.Deployed() | e.Destroyed():
            return event
        case e.Returned() | e.Trapped() | e.Released() | e.Swapped() | e.StrengthChanged():
            return event
        case e.TokenRecovered() | e.TokensDrained() | e.AdvantageTaken() | e.TurnGranted():
            return event
        case e.BattleFought() | e.BattleWon() | e.RoundBegan() | e.GameWon() | Resigned():
            return event


def reveals_cards(event: e.GosuEvent, seat: int) -> bool:
    match event:
        case e.Drew() | e.Looked() | e.Asked(kind="deck"):
            return event.seat == seat
        case e.Played() | e.Discarded() | e.Redrew() | e.Deployed(from_discard=False):
            return event.seat != seat
        case e.Mutated():
            return event.seat != seat and (bool(event.paying) or not event.from_discard)
        case e.Moved():
            was_hidden = event.origin == "deck" or (event.origin == "hand" and event.seat != seat)
            return was_hidden and (not event.secret or seat in (event.seat, event.to_seat))
        case _:
            return isinstance(event, e.Dealt | e.Buried)


def _backs(cards: tuple[str, ...]) -> tuple[str, ...]:
    return (HIDDEN,) * len(cards)
