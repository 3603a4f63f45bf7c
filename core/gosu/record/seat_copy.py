"""Referees one seat's copy, taking its word only for cards that came out of hiding."""

from collections.abc import Sequence
from itertools import chain

from msgspec.structs import replace

from moviola.core.chance import Recorded
from moviola.core.events import Refusal
from moviola.core.gosu.model import events as e
from moviola.core.gosu.model.cards import HIDDEN, known, missing, without
from moviola.core.gosu.model.moves import NO, GosuMove
from moviola.core.gosu.model.state import State
from moviola.core.gosu.rules.proceedings import Proceedings
from moviola.core.gosu.rules.redaction import redact
from moviola.core.gosu.rules.referee import admit, follow
from moviola.core.gosu.rules.setup import flaw
from moviola.core.viewpoint import Witness


def audit(
    view: State, move: GosuMove, events: Sequence[e.GosuEvent], seat: Witness
) -> Sequence[e.GosuEvent] | Refusal:
    first = events[0]
    view = _shown(view, first)
    admitted: e.MoveEvent | Refusal
    if isinstance(first, e.Arranged) and not view.round:
        admitted = flaw(view, first.position) or first
    else:
        admitted = admit(view, move, Recorded(_possible_deal(view, first)))
    if isinstance(admitted, Refusal):
        return admitted
    return follow(_Hearing(view, events, seat), admitted).events


class _Hearing(Proceedings):
    """Proceedings that know no more than the seat, and learn cards from its copy."""

    def __init__(self, view: State, copy: Sequence[e.GosuEvent], seat: Witness) -> None:
        super().__init__(view, Recorded())
        self.copy = copy
        self.seat = seat

    def record(self, event: e.GosuEvent) -> None:
        claimed = self.copy[len(self.events)] if len(self.events) < len(self.copy) else None
        if isinstance(event, e.Drew | e.Buried | e.Discarded) and isinstance(claimed, type(event)):
            revealed = missing(event.cards, claimed.cards)
            as_many = len(claimed.cards) == len(event.cards)
            if as_many and _could_be(self.state, event.cards, revealed):
                event = replace(event, cards=claimed.cards)
        super().record(redact(event, self.seat))


def _could_be(view: State, pile: tuple[str, ...], revealed: Sequence[str]) -> bool:
    return len(revealed) <= pile.count(HIDDEN) and not missing(view.unseen(), revealed)


def _shown(view: State, event: e.GosuEvent) -> State:
    """The view with the cards that a move takes from a hidden hand, if it could hold them."""
    match event:
        case e.Played() | e.Mutated(from_discard=False):
            cards = [event.card, *event.paying]
        case e.Mutated():
            cards = [*event.paying]
        case e.Chose() if view.question and view.question.kind == "hand":
            cards = [card for card in event.answers if isinstance(card, str) and card != NO]
        case _:
            return view
    if (mover := view.to_move) is None:
        return view
    players = list(view.players)
    hand = players[mover].hand
    if not _could_be(view, hand, revealed := missing(hand, cards)):
        return view
    rest = without(hand, [HIDDEN] * len(revealed))
    players[mover] = replace(players[mover], hand=(*rest, *revealed))
    return replace(view, players=tuple(players))


def _possible_deal(view: State, event: e.GosuEvent) -> list[Sequence[int | str]]:
    """One of the shuffles that would look like this to the seat."""
    if not isinstance(event, e.Dealt):
        return []
    cards = [*chain(*event.hands), *event.deck]
    rest = iter(view.cards.besides(known(cards)))
    return [[event.advantage], [next(rest, card) if card == HIDDEN else card for card in cards]]
