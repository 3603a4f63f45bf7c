"""Plays a Gosu move out with strong bots, which find plans that the coach's short samples miss."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from moviola.core.gosu.ai.bots import strong
from moviola.core.gosu.ai.lookahead import after, deal_hidden_cards
from moviola.core.gosu.model.cards import HIDDEN
from moviola.core.gosu.model.moves import GosuMove
from moviola.core.gosu.model.state import State
from moviola.core.gosu.rules.battle import special_victory

DEALS = 8
MOST_MOVES = 10  # answers to a power's questions count as moves


def _movers_view(table: State) -> State:
    players = tuple(
        player if seat == table.to_move else replace(player, hand=(HIDDEN,) * len(player.hand))
        for seat, player in enumerate(table.players)
    )
    return replace(table, players=players, deck=(HIDDEN,) * len(table.deck))


def wins_by_card(view: State, move: GosuMove, seat: int) -> Iterator[bool]:
    """For each deal of the hidden cards: whether that seat soon wins by a card's victory."""
    for rng in map(Random, range(DEALS)):
        table = after(deal_hidden_cards(view, rng), move, rng).state
        for _move in range(MOST_MOVES):
            if table.winners is None:
                table = after(table, strong(_movers_view(table), rng), rng).state
        victory = special_victory(table) if table.winners else None
        yield victory is not None and seat in victory.winners
