"""The moves that leave a player no choice."""

from moviola.core.piquet.model.moves import PiquetMove
from moviola.core.piquet.model.state import State
from moviola.core.piquet.rules.legal import legal


def forced_move(view: State, must_be_public: bool) -> PiquetMove | None:
    """The only legal move. An opponent can tell that there is only one in the last trick alone."""
    moves = legal(view)
    if len(moves) != 1 or (must_be_public and len(view.deal.hands[view.mover]) > 1):
        return None
    return moves[0]
