"""The table at one moment, for `show --json`."""

from typing import Any

from moviola.core.gosu.model.cards import HIDDEN
from moviola.core.gosu.model.state import State
from moviola.core.gosu.rules.lasting import strength
from moviola.core.viewpoint import Viewpoint, sees


def summary(state: State, players: tuple[str, ...], viewpoint: Viewpoint) -> dict[str, Any]:
    def side(seat: int) -> dict[str, Any]:
        player = state.players[seat]
        seen = sees(viewpoint, seat) and HIDDEN not in player.hand
        return {
            "hand": [*player.hand] if seen else None,
            "hand_size": len(player.hand),
            "rows": [[goblin.card.name for goblin in row] for row in player.army.rows],
            "trapped": [goblin.place for goblin in player.army.goblins if goblin.trapped],
            "activated": [goblin.place for goblin in player.army.goblins if goblin.activated],
            "free": player.army.free_places,
            "tokens": player.tokens,
            "strength": strength(state, seat),
            "passed": player.passed,
            "resigned": player.resigned,
        }

    return {
        "round": state.round,
        "advantage": None if state.advantage is None else players[state.advantage],
        "discard": [*state.discard],
        "deck_size": len(state.deck),
        "seats": {name: side(seat) for seat, name in enumerate(players)},
    }
