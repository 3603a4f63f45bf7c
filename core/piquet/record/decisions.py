"""The alternatives at a decision, allowed or not."""

from collections.abc import Sequence

from moviola.core.decisions import Decisions, ForcedChoice
from moviola.core.piquet.knowledge.call_cards import spoken_call
from moviola.core.piquet.model.cards import HEIGHT, TALON_SIZE, arranged, known
from moviola.core.piquet.model.declarations import possible_calls
from moviola.core.piquet.model.events import PiquetEvent
from moviola.core.piquet.model.moves import Call, Discard, PiquetMove, Play
from moviola.core.piquet.model.state import State
from moviola.core.piquet.record.recalled_moves import recalled_moves


def candidates(state: State) -> list[PiquetMove]:
    """Each card in hand, each call that sounds different, or one discard of each size."""
    if (seat := state.to_move) is None:
        return []
    hand = known(state.deal.hands[seat])
    if state.deal.phase == "exchange":
        lowest = sorted(hand, key=HEIGHT.__getitem__)[:TALON_SIZE]
        return [Discard(arranged(lowest[:size])) for size in range(len(lowest) + 1)]
    if state.deal.phase == "calls":
        kind = state.kind_to_call
        calls = {
            spoken_call(kind, each): each for each in possible_calls(kind, hand, state.options)
        }
        return [Call(kind, cards) for cards in calls.values()]
    return [Play(card) for card in hand]


class _Decisions:
    candidates = staticmethod(candidates)
    recalled_moves = staticmethod(recalled_moves)

    def forced_choices(
        self, view: State, events: Sequence[PiquetEvent]
    ) -> dict[int, ForcedChoice[PiquetMove]]:
        return {}  # a player is asked even for the only card that can be played


DECISIONS: Decisions[State, PiquetEvent, PiquetMove] = _Decisions()
