"""Plays a Gosu move out much further than the coach's samples do, to check a puzzle's answer."""

from collections.abc import Callable, Iterator
from math import inf
from random import Random

from msgspec.structs import replace

from moviola.core.gosu.ai.bots import casual, strong
from moviola.core.gosu.ai.lookahead import Lookahead, after, deal_hidden_cards
from moviola.core.gosu.ai.move_sampler import REPLIES
from moviola.core.gosu.ai.value_network import trained_network
from moviola.core.gosu.model.cards import HIDDEN
from moviola.core.gosu.model.moves import GosuMove
from moviola.core.gosu.model.state import State
from moviola.core.gosu.rules.battle import special_victory
from moviola.core.move_ranking import gap_of

VICTORY_DEALS = 8
VICTORY_MOVES = 10  # answers to a power's questions count as moves

BATCH = 100  # whole games are played on this many deals at a time
MARGIN, EARLY_MARGIN = 2.0, 3.5
"""The standard errors by which a move must lead: after the last batch, and to stop before it."""

Policy = Callable[[State, Random], GosuMove]
"""Chooses a move for whoever is to move, at a table where no card is hidden."""


def _movers_view(table: State) -> State:
    players = tuple(
        player if seat == table.to_move else replace(player, hand=(HIDDEN,) * len(player.hand))
        for seat, player in enumerate(table.players)
    )
    return replace(table, players=players, deck=(HIDDEN,) * len(table.deck))


def _strong_bot(table: State, rng: Random) -> GosuMove:
    return strong(_movers_view(table), rng)


def _rules_of_thumb(table: State, rng: Random) -> GosuMove:
    return casual(_movers_view(table), rng)


def _one_turn_ahead(table: State, rng: Random) -> GosuMove:
    return Lookahead(trained_network()).choice(table, REPLIES, rng)


def _played_on(view: State, move: GosuMove, policy: Policy, deal: int, most: float = inf) -> State:
    """The table when the game ends, or after that many more moves."""
    rng, made = Random(deal), 0
    table = after(deal_hidden_cards(view, rng), move, rng).state
    while table.winners is None and made < most:
        table, made = after(table, policy(table, rng), rng).state, made + 1
    return table


def wins_by_card(view: State, move: GosuMove, seat: int) -> Iterator[bool]:
    """For each deal of the hidden cards: whether that seat soon wins by a card's victory."""
    for deal in range(VICTORY_DEALS):
        table = _played_on(view, move, _strong_bot, deal, VICTORY_MOVES)
        victory = special_victory(table) if table.winners else None
        yield victory is not None and seat in victory.winners


def wins_more_games(view: State, move: GosuMove, rival: GosuMove) -> bool:
    """Whether the move clearly beats its rival when the game is played out, in both of two ways."""
    ways = (_rules_of_thumb, 600), (_one_turn_ahead, 400)
    return all(_beats(view, move, rival, policy, most_deals) for policy, most_deals in ways)


def _beats(view: State, move: GosuMove, rival: GosuMove, policy: Policy, most_deals: int) -> bool:
    def wins(first: GosuMove, deal: int) -> bool:
        return view.to_move in (_played_on(view, first, policy, deal).winners or ())

    gains: list[int] = []
    for start in range(0, most_deals, BATCH):
        gains += [wins(move, deal) - wins(rival, deal) for deal in range(start, start + BATCH)]
        gap = gap_of(gains, [1] * len(gains))
        if gap.mean > EARLY_MARGIN * gap.error or gap.mean < -gap.error:
            break
    return gap.mean > MARGIN * gap.error
