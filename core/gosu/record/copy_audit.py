"""Checks a seat's or an onlooker's copy of a game by deciding its moves again.

The copy is trusted only for the names of cards that were hidden until then.
"""

from collections.abc import Sequence
from itertools import chain

from msgspec.structs import replace

from moviola.core.chance import RecordedChance
from moviola.core.events import Refusal
from moviola.core.gosu.model import events as e
from moviola.core.gosu.model.cards import HIDDEN, known
from moviola.core.gosu.model.evolve import with_cards_seen
from moviola.core.gosu.model.moves import GosuMove
from moviola.core.gosu.model.state import State
from moviola.core.gosu.rules.decide import admit, follow
from moviola.core.gosu.rules.move_in_progress import MoveInProgress
from moviola.core.gosu.rules.redaction import redact
from moviola.core.gosu.rules.setup import position_refusal
from moviola.core.viewpoint import Witness


def audit(
    view: State, move: GosuMove, events: Sequence[e.GosuEvent], seat: Witness
) -> Sequence[e.GosuEvent] | Refusal:
    progress = decide_again(view, move, events, seat)
    return progress if isinstance(progress, Refusal) else progress.events


def decide_again(
    view: State, move: GosuMove, events: Sequence[e.GosuEvent], seat: Witness
) -> MoveInProgress | Refusal:
    first = events[0]
    # Treat the cards hidden from the witness as unknown, so that a move may name them.
    view = replace(view, partial=True)
    if isinstance(first, e.Redrew) and view.could_hold(view.players[first.seat].hand, first.cards):
        view = with_cards_seen(view, first.seat, first.cards)
    admitted: e.MoveEvent | Refusal
    if isinstance(first, e.Arranged) and not view.round:
        admitted = position_refusal(view, first.position) or first
    else:
        admitted = admit(view, move, RecordedChance(_possible_deal(view, first)))
    if isinstance(admitted, Refusal):
        return admitted
    return follow(_AuditedMove(view, events, seat), admitted)


class _AuditedMove(MoveInProgress):
    """Resolves a move from one seat's view, taking newly revealed cards from that seat's copy."""

    def __init__(self, view: State, copy: Sequence[e.GosuEvent], seat: Witness) -> None:
        super().__init__(view, RecordedChance())
        self.copy = copy
        self.seat = seat

    def record(self, event: e.GosuEvent) -> None:
        claimed = self.copy[len(self.events)] if len(self.events) < len(self.copy) else None
        if (
            isinstance(event, e.Drew | e.Buried | e.Discarded | e.Looked)
            and isinstance(claimed, type(event))
            and _could_be(self.state, event, claimed.cards)
        ):
            event = replace(event, cards=claimed.cards)
        super().record(redact(event, self.seat))


def _could_be(
    view: State, event: e.Drew | e.Buried | e.Discarded | e.Looked, cards: tuple[str, ...]
) -> bool:
    """Whether the event's hidden cards could be those that the copy gives."""
    if len(cards) != len(event.cards) or not view.could_hold(event.cards, cards):
        return False
    from_hand = isinstance(event, e.Discarded) or getattr(event, "at", None) is not None
    return from_hand or all(a in (HIDDEN, b) for a, b in zip(event.cards, cards, strict=True))


def _possible_deal(view: State, event: e.GosuEvent) -> list[Sequence[int | str]]:
    """Invents a shuffle that agrees with the cards that the seat saw dealt."""
    if not isinstance(event, e.Dealt):
        return []
    cards = [*chain(*event.hands), *event.deck]
    rest = iter(view.cards.pack_without(known(cards)))
    return [[event.advantage], [next(rest, card) if card == HIDDEN else card for card in cards]]
