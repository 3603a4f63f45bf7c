"""What a player can tell, from their own view alone, of the events that a move would cause."""

from collections.abc import Sequence

from moviola.core.chance import RecordedChance
from moviola.core.events import Refusal
from moviola.core.piquet.model.cards import arranged
from moviola.core.piquet.model.events import Discarded, PiquetEvent, Played
from moviola.core.piquet.model.moves import Call, Discard, PiquetMove, Play, Recount
from moviola.core.piquet.model.state import State
from moviola.core.piquet.rules.decide import decide


def foresee(view: State, move: PiquetMove) -> tuple[Sequence[PiquetEvent], bool]:
    deal, seat = view.deal, view.mover
    match move:
        case Discard():  # the draw depends on the talon
            return [Discarded(seat, arranged(move.cards))], True
        case Call() if seat == deal.younger:  # the answer depends on elder's cards
            return [], True
        case Play() if view.options.blind_lead and not deal.played:  # younger declares next
            return [Played(seat, move.card)], True
        case _:
            assert not isinstance(move, Recount)  # it is never legal while a player is to move
            result = decide(view, move, RecordedChance())
            assert not isinstance(result, Refusal)
            return result.events, False
