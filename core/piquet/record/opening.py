"""Begins a record between two deals, so that one deal can be shared by itself."""

from moviola.core.piquet.model.events import Joined
from moviola.core.piquet.model.state import State


def span_number(state: State) -> int:
    return state.deal_number


def opening_events(state: State) -> list[Joined] | None:
    # `Joined` has exact scores, so it cannot follow a deal whose points are partly forgotten.
    if state.to_move is not None or state.next_dealer is None or any(state.slack):
        return None
    return [Joined(state.next_dealer, state.scores, state.deal_number)]
