"""What a player can tell, from their own view alone, of the events that a move would cause."""

from collections.abc import Sequence
from itertools import takewhile

from msgspec.structs import replace

from moviola.core.chance import RecordedChance
from moviola.core.events import Refusal
from moviola.core.gosu.model import events as e
from moviola.core.gosu.model.cards import HIDDEN
from moviola.core.gosu.model.moves import GosuMove
from moviola.core.gosu.model.state import State
from moviola.core.gosu.rules.decide import decide
from moviola.core.gosu.rules.redaction import redact


def foresee(view: State, move: GosuMove) -> tuple[Sequence[e.GosuEvent], bool]:
    seat = view.to_move
    result = decide(replace(view, partial=True), move, RecordedChance())
    assert seat is not None
    assert not isinstance(result, Refusal)
    known = [*takewhile(lambda event: not _reveals_a_card(event, seat), result.events)]
    return [redact(event, seat) for event in known], len(known) < len(result.events)


def _reveals_a_card(event: e.GosuEvent, seat: int) -> bool:
    """Whether the seat would see here a card that is hidden from it so far."""
    match event:
        case e.Drew() | e.Looked():
            return event.seat == seat and HIDDEN in event.cards
        case e.Buried() | e.Discarded():
            return HIDDEN in event.cards
        case e.Asked():
            return event.seat == seat and HIDDEN in event.options
        case _:
            return False
