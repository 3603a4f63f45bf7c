"""What drawing a card does to the chance of winning, with the shuffle as the experiment.

Those who field a card are often winning already. But which card of a level comes off the deck is
pure chance, so whatever follows that card more than the others is its doing.
"""

from collections.abc import Sequence

from moviola.core.gosu.model import events as e
from moviola.core.gosu.model.cards import VALUES, CardSet
from moviola.core.gosu.model.state import State
from moviola.replays.study.estimates import Observation

_POINT = 0.04
"""What a lead of a point in play, or of a card in hand, adds to an even share, as a part of it."""


def shares(final: State) -> list[float]:
    """Of the win, by seat."""
    winners = final.winners or ()
    return [1 / len(winners) if seat in winners else 0 for seat in range(len(final.players))]


def prospect(state: State, seat: int) -> float:
    """A rough chance of winning. Taken before a draw, it removes noise and adds no bias."""
    means = [player.army.value + len(player.hand) for player in state.players]
    seats = len(means)
    lead = (seats * means[seat] - sum(means)) / (seats - 1)
    return min(max((1 + _POINT * lead) / seats, 0), 1)


class Deck:
    """Credits each card that is drawn with how its drawer fared, and charges the same to all the
    cards of its level that could have come instead, by their chances.

    Over many games, credit over weight is a card's effect beside the others of its level.
    """

    def __init__(self, cards: CardSet, pack: Sequence[str]) -> None:
        self._named = cards.named
        self._copies = dict.fromkeys(self._named, 0)
        self._left = dict.fromkeys(VALUES, 0)
        for name in pack:
            self._copies[name] += 1
            self._left[self._named[name].level] += 1
        self._charge = dict.fromkeys(VALUES, 0.0)  # so far, on each copy that is still in the deck
        self._credit = dict.fromkeys(self._named, 0.0)
        self._weight = self._credit.copy()

    def draw(self, names: Sequence[str], surprise: float) -> None:
        for name in names:
            level = self._named[name].level
            self._charge[level] += surprise / self._left[level]
            self._credit[name] += surprise
            self._weight[name] += 1 - self._copies[name] / self._left[level]
            self.remove(name)

    def remove(self, name: str) -> None:
        level = self._named[name].level
        self._credit[name] -= self._charge[level]
        self._copies[name] -= 1
        self._left[level] -= 1

    def observations(self) -> dict[str, Observation]:
        credit, copies, charge, weight = self._credit, self._copies, self._charge, self._weight
        return {
            name: (credit[name] - copies[name] * charge[card.level], weight[name])
            for name, card in self._named.items()
        }


def observe(events: Sequence[e.GosuEvent], states: Sequence[State]) -> dict[str, Observation]:
    """By card. Draws count for as long as the deck lies as it was dealt."""
    dealt, won = events[0], shares(states[-1])
    assert isinstance(dealt, e.Dealt)
    deck = Deck(states[0].cards, states[0].cards.pack)
    for hand, share in zip(dealt.hands, won, strict=True):
        deck.draw(hand, share - 1 / len(won))
    for event, before, after in zip(events[1:], states[1:], states[2:], strict=False):
        if after.deck is before.deck:
            continue
        taken = len(before.deck) - len(after.deck)
        if taken < 0 or before.deck[taken:] != after.deck:
            break
        if isinstance(event, e.Drew):
            deck.draw(event.cards, won[event.seat] - prospect(before, event.seat))
        else:
            for name in before.deck[:taken]:
                deck.remove(name)
    return deck.observations()
