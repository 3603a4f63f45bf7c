"""Estimates how drawing a card changes the chance of winning.

Counting the wins of those who play a card would mislead, since they are often winning already. But
which card of a level is drawn is pure chance, so a difference in results is caused by the card.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from moviola.core.gosu.model import events as e
from moviola.core.gosu.model.cards import CardSet
from moviola.core.gosu.model.state import State
from moviola.replays.simulation.estimates import Observation

_POINT = 0.04
"""How much a lead of one point or one card raises the winning chance, relative to an even share."""


def shares_of(final: State) -> list[float]:
    """Each seat's share of the win."""
    winners = final.winners or ()
    return [1 / len(winners) if seat in winners else 0 for seat in range(len(final.players))]


def rough_win_chance(state: State, seat: int) -> float:
    """A rough chance of winning. Subtracting its value before a draw cuts noise without bias."""
    means = [player.army.value + len(player.hand) for player in state.players]
    seats = len(means)
    lead = (seats * means[seat] - sum(means)) / (seats - 1)
    return min(max((1 + _POINT * lead) / seats, 0), 1)


class Draws:
    """The results that followed each card's draws in one game.

    A drawn card is credited with its drawer's result. The same amount is charged to all the cards
    of its level that could have been drawn, in proportion to their chances. Over many games, credit
    divided by weight is the card's effect compared with the others of its level.
    """

    def __init__(self, cards: CardSet) -> None:
        self._levels, copies, left = _contents(cards)
        self._copies, self._left = copies.copy(), left.copy()  # in the deck, by name and by level
        # By level: the charge so far on each copy still in the deck.
        self._charge = dict.fromkeys(left, 0.0)
        self._gone: dict[str, Observation] = {}

    def take(self, names: Sequence[str], surprise: float | None) -> None:
        """Records cards that leave the deck.

        `surprise` is how much better than expected the drawer did, or None if nobody drew them.
        """
        copies, left, charge = self._copies, self._left, self._charge
        for name in names:
            level = self._levels[name]
            credit, weight = self._gone.get(name, (0, 0))
            if surprise is not None:
                charge[level] += surprise / left[level]
                credit += surprise
                weight += 1 - copies[name] / left[level]
            self._gone[name] = credit - charge[level], weight
            copies[name] -= 1
            left[level] -= 1

    def of(self, name: str) -> Observation:
        credit, weight = self._gone.get(name, (0, 0))
        return credit - self._copies[name] * self._charge[self._levels[name]], weight


@lru_cache(maxsize=2)
def _contents(cards: CardSet) -> tuple[dict[str, int], dict[str, int], dict[int, int]]:
    levels = {card.name: card.level for card in cards.designs}
    return levels, dict(Counter(cards.pack)), dict(Counter(map(levels.__getitem__, cards.pack)))


def record_draws(events: Sequence[e.GosuEvent], states: Sequence[State]) -> Draws:
    """Records a game's draws, until the deck is first reordered or added to."""
    dealt, won, draws = events[0], shares_of(states[-1]), Draws(states[0].cards)
    assert isinstance(dealt, e.Dealt)
    for hand, share in zip(dealt.hands, won, strict=True):
        draws.take(hand, share - 1 / len(won))
    for event, before, after in zip(events[1:], states[1:], states[2:], strict=False):
        if after.deck is before.deck:
            continue
        taken = len(before.deck) - len(after.deck)
        if taken < 0 or before.deck[taken:] != after.deck:
            break
        surprise = None
        if isinstance(event, e.Drew):
            surprise = won[event.seat] - rough_win_chance(before, event.seat)
        draws.take(before.deck[:taken], surprise)
    return draws
