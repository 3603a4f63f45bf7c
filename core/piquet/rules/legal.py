"""Lists the legal moves, with the same helpers that `checks.objection` uses."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from typing import overload

from moviola.core.piquet.model.cards import HAND_SIZE, PACK, Cards
from moviola.core.piquet.model.declarations import possible_calls
from moviola.core.piquet.model.moves import Call, Discard, PiquetMove, Play
from moviola.core.piquet.model.state import State
from moviola.core.piquet.rules.checks import exchange_sizes, playable

_PLAYS = {card: Play(card) for card in PACK}


@cache
def _choices(sizes: range) -> tuple[tuple[int, ...], ...]:
    return tuple(places for size in sizes for places in combinations(range(HAND_SIZE), size))


class Discards(Sequence[Discard]):
    """The thousands of ways to discard from a hand, each made only when it is asked for."""

    def __init__(self, hand: Cards, sizes: range) -> None:
        self._hand, self._choices = hand, _choices(sizes)

    def __len__(self) -> int:
        return len(self._choices)

    @overload
    def __getitem__(self, index: int) -> Discard: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Discard]: ...
    def __getitem__(self, index: int | slice) -> Discard | Sequence[Discard]:
        if isinstance(index, slice):
            return [self[at] for at in range(len(self))[index]]
        return Discard(tuple([self._hand[place] for place in self._choices[index]]))


def legal(state: State) -> Sequence[PiquetMove]:
    deal, seat = state.deal, state.to_move
    if seat is None or deal.recalled:
        return ()
    if deal.phase == "play":
        return tuple(map(_PLAYS.__getitem__, playable(deal, seat)))
    if deal.phase == "exchange":
        return Discards(deal.hands[seat], exchange_sizes(state, seat))
    kind = state.kind_to_call
    return [Call(kind, cards) for cards in possible_calls(kind, deal.hands[seat], state.options)]
