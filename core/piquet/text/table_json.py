"""The table at one moment, for `show --json`."""

from collections.abc import Sequence
from typing import Any

from moviola.core.piquet.model.state import State
from moviola.core.viewpoint import Viewpoint, sees


def table_json(state: State, players: tuple[str, ...], viewpoint: Viewpoint) -> dict[str, Any]:
    def by_name(pair: Sequence[Any]) -> dict[str, Any]:
        return dict(zip(players, pair, strict=True))

    hands = [hand if sees(viewpoint, seat) else None for seat, hand in enumerate(state.deal.hands)]
    deals = [
        {
            "dealer": players[deal.dealer],
            "scores": by_name(deal.points),
            "range": by_name(
                [[n, n + more] for n, more in zip(deal.points, deal.slack, strict=True)]
            ),
            "tricks": by_name(deal.won),
        }
        for deal in state.deals
    ]
    settlement = {} if state.settlement is None else {"settlement": state.settlement}
    trick = [played.card for played in state.deal.trick]
    return {"hands": by_name(hands), "trick": trick, "deals": deals, **settlement}
