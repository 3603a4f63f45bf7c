"""The hands that the opponent can hold, as proved by what one seat has seen and heard."""

from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache, reduce
from operator import and_, or_
from typing import NamedTuple

from moviola.core.piquet.knowledge.call_ratings import rater
from moviola.core.piquet.knowledge.card_sets import (
    SUIT_BITS,
    WHOLE_PACK,
    card_set,
    cards_of,
    runs_in,
    sets_in,
    subsets,
)
from moviola.core.piquet.knowledge.heard_calls import HeardCall, heard_by
from moviola.core.piquet.knowledge.seen_cards import voids
from moviola.core.piquet.model.bit_sets import CardSet
from moviola.core.piquet.model.cards import BY_SUIT, HAND_SIZE, SUITS, Cards, known
from moviola.core.piquet.model.options import Options
from moviola.core.piquet.model.state import State


class DeducedCards(NamedTuple):
    """What is proved about the cards that the opponent has yet to play."""

    must_hold: Cards
    may_hold: Cards  # not counting `must_hold`
    voids: tuple[str, ...]  # suits


def deduce(view: State, seat: int) -> DeducedCards:
    """What that seat can prove about the other hand, if no call claimed more than was held."""
    if view.deal.recalled:  # nothing follows, since a forgotten card may have been any card
        return DeducedCards(known(view.deal.hands[1 - seat]), (), ())
    opponent = OpponentHand(view, seat)
    hands = opponent.hands() if view.deal.phase != "exchange" else []
    least = reduce(and_, hands) if hands else opponent.certain
    most = reduce(or_, hands) if hands else opponent.certain | opponent.unseen & ~opponent.void
    least, most = least & ~opponent.played, most & ~opponent.played
    lacking = tuple([suit for suit in SUITS if not most & SUIT_BITS[suit]])
    return DeducedCards(cards_of(least), cards_of(most & ~least), lacking)


class OpponentHand:
    """The facts about the opponent's *hand*: all twelve cards after the exchange, played or not."""

    def __init__(self, view: State, seat: int) -> None:
        deal, them = view.deal, 1 - seat
        self._options = view.options
        self.heard = heard_by(deal, seat)
        self.played = card_set(deal.played_by(them))
        self.void = card_set(card for suit in voids(deal, them) for card in BY_SUIT.get(suit, ()))
        self.exchanged = len(deal.discards[them])
        self.certain = card_set(deal.hands[them] + deal.drawn[them])
        elsewhere = card_set(deal.hands[seat] + deal.discards[0] + deal.discards[1] + deal.talon)
        # The opponent's played cards stay in `unseen`, so that one cached search serves the whole
        # deal.
        self.unseen = WHOLE_PACK & ~(elsewhere | card_set(deal.played_by(seat)) | self.certain)
        self._shown = card_set(deal.shown(them))
        self._whole = len(deal.hands[them]) + self.played.bit_count() == HAND_SIZE

    def hands(self, trusting: bool = True) -> list[CardSet]:
        """Every hand that fits the play and, if `trusting`, the calls too."""
        if not self._whole:
            return []
        heard = tuple(self.heard.values()) if trusting else ()
        played, settled = self.played, self.played | self.void
        hands = _hands_fitting_calls(self._options, heard, self.certain, self.unseen)
        hands = [hand for hand in hands if hand & settled == played]
        if self._shown and trusting:
            kept = HAND_SIZE - self.exchanged
            return [hand for hand in hands if (hand & self._shown).bit_count() == kept]
        return hands


@lru_cache(maxsize=4)
def _hands_fitting_calls(
    options: Options, heard: tuple[HeardCall, ...], certain: CardSet, unseen: CardSet
) -> list[CardSet]:
    if (certain | unseen).bit_count() > 2 * HAND_SIZE:  # too little is known to list them
        return []
    point = next(
        (heard_call for heard_call in heard if heard_call.kind == "point"), HeardCall("point")
    )
    a, b, c, d = (
        list(_suit_holdings(options, point, certain & suit, unseen & suit))
        for suit in SUIT_BITS.values()
    )
    hands = [
        one | other
        for (size, called), ones in _two_suits(a, b).items()
        for (more, also_called), others in _two_suits(c, d).items()
        if size + more == HAND_SIZE and (called or also_called)
        for one in ones
        for other in others
    ]
    for heard_call in heard:
        if heard_call.kind != "point":
            hands = _able_to_call(
                options, heard_call, hands, sets_in if heard_call.kind == "set" else runs_in
            )
    return hands


def _suit_holdings(
    options: Options, point: HeardCall, certain: CardSet, unseen: CardSet
) -> Iterator[tuple[CardSet, bool]]:
    """What may be held in one suit, and whether it could have been the point."""
    for part in subsets(unseen):
        held = certain | part
        strength, _points = rater(options)(held)[0]
        if strength <= point.high:
            yield held, strength >= point.low
        elif options.sinking:
            yield held, point.call_from(cards_of(held), options) is not None


def _two_suits(
    first: list[tuple[CardSet, bool]], second: list[tuple[CardSet, bool]]
) -> dict[tuple[int, bool], list[CardSet]]:
    """The holdings in two suits, grouped by size and by whether either could be the point."""
    pairs: dict[tuple[int, bool], list[CardSet]] = {}
    for one, called in first:
        for other, also_called in second:
            held = one | other
            pairs.setdefault((held.bit_count(), called or also_called), []).append(held)
    return pairs


def _able_to_call(
    options: Options,
    heard_call: HeardCall,
    hands: list[CardSet],
    key_of: Callable[[CardSet], Hashable],
) -> list[CardSet]:
    """The hands that could have made the call. Hands with the same key are tested only once."""
    keys = list(map(key_of, hands))
    tried = dict(zip(keys, hands, strict=True)).items()
    fits = {key: heard_call.call_from(cards_of(hand), options) is not None for key, hand in tried}
    return [hand for hand, key in zip(hands, keys, strict=True) if fits[key]]
