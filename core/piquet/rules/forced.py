"""The moves that leave a player no choice."""

from moviola.core.piquet.model.moves import PiquetMove
from moviola.core.piquet.model.state import State
from moviola.core.piquet.rules.legal import legal


def forced_move(view: State) -> PiquetMove | None:
    moves = legal(view)
    return moves[0] if len(moves) == 1 else None


def is_plainly_forced(view: State) -> bool:
    """Only in the last trick can the opponent tell that there is no choice."""
    return view.to_move is not None and len(view.deal.hands[view.to_move]) == 1
