"""The hands that the opponent can hold, given what one seat has seen and heard. No guesses."""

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
from moviola.core.piquet.knowledge.heard_calls import Heard, heard_by
from moviola.core.piquet.knowledge.seen_cards import voids
from moviola.core.piquet.model.bit_sets import CardSet
from moviola.core.piquet.model.cards import BY_SUIT, HAND_SIZE, SUITS, Cards, known
from moviola.core.piquet.model.options import Options
from moviola.core.piquet.model.state import State


class Deduced(NamedTuple):
    """Of the cards that the opponent has yet to play."""

    must_hold: Cards
    may_hold: Cards  # besides those
    voids: tuple[str, ...]  # suits


def deduce(view: State, seat: int) -> Deduced:
    """What that seat can prove about the other hand, if no call claimed more than was held."""
    if view.deal.recalled:  # a forgotten card may have been any
        return Deduced(known(view.deal.hands[1 - seat]), (), ())
    clues = Clues(view, seat)
    hands = clues.hands() if view.deal.phase != "exchange" else []
    least = reduce(and_, hands) if hands else clues.certain
    most = reduce(or_, hands) if hands else clues.certain | clues.unseen & ~clues.void
    least, most = least & ~clues.played, most & ~clues.played
    lacking = tuple([suit for suit in SUITS if not most & SUIT_BITS[suit]])
    return Deduced(cards_of(least), cards_of(most & ~least), lacking)


class Clues:
    """A *hand* here is all of the opponent's twelve cards after the exchange, played or not."""

    def __init__(self, view: State, seat: int) -> None:
        deal, them = view.deal, 1 - seat
        self._options = view.options
        self.claims = heard_by(deal, seat)
        self.played = card_set(deal.played_by(them))
        self.void = card_set(card for suit in voids(deal, them) for card in BY_SUIT.get(suit, ()))
        self.exchanged = len(deal.discards[them])
        self.certain = card_set(deal.hands[them] + deal.drawn[them])
        elsewhere = card_set(deal.hands[seat] + deal.discards[0] + deal.discards[1] + deal.talon)
        # As it was before the play, so that one search serves for the whole deal.
        self.unseen = WHOLE_PACK & ~(elsewhere | card_set(deal.played_by(seat)) | self.certain)
        self._shown = card_set(deal.shown(them))
        self._whole = len(deal.hands[them]) + self.played.bit_count() == HAND_SIZE

    def hands(self, trusting: bool = True) -> list[CardSet]:
        """Every hand that fits the play and, if `trusting`, would have sounded the same."""
        if not self._whole:
            return []
        claims = tuple(self.claims.values()) if trusting else ()
        played, settled = self.played, self.played | self.void
        hands = _fitting(self._options, claims, self.certain, self.unseen)
        hands = [hand for hand in hands if hand & settled == played]
        if self._shown and trusting:
            kept = HAND_SIZE - self.exchanged
            return [hand for hand in hands if (hand & self._shown).bit_count() == kept]
        return hands


@lru_cache(maxsize=4)
def _fitting(
    options: Options, claims: tuple[Heard, ...], certain: CardSet, unseen: CardSet
) -> list[CardSet]:
    if (certain | unseen).bit_count() > 2 * HAND_SIZE:  # too little is known to list them
        return []
    point = next((claim for claim in claims if claim.kind == "point"), Heard("point"))
    a, b, c, d = (
        list(_suits(options, point, certain & suit, unseen & suit)) for suit in SUIT_BITS.values()
    )
    hands = [
        one | other
        for (size, called), ones in _paired(a, b).items()
        for (more, also_called), others in _paired(c, d).items()
        if size + more == HAND_SIZE and (called or also_called)
        for one in ones
        for other in others
    ]
    for claim in claims:
        if claim.kind != "point":
            hands = _sounding(options, claim, hands, sets_in if claim.kind == "set" else runs_in)
    return hands


def _suits(
    options: Options, point: Heard, certain: CardSet, unseen: CardSet
) -> Iterator[tuple[CardSet, bool]]:
    """What may be held in one suit, and whether it could have been the point."""
    for part in subsets(unseen):
        held = certain | part
        strength, _points = rater(options)(held)[0]
        if strength <= point.high:
            yield held, strength >= point.low
        elif options.sinking:
            yield held, point.call_from(cards_of(held), options) is not None


def _paired(
    first: list[tuple[CardSet, bool]], second: list[tuple[CardSet, bool]]
) -> dict[tuple[int, bool], list[CardSet]]:
    """Two suits together, by their number of cards and whether either could be the point."""
    pairs: dict[tuple[int, bool], list[CardSet]] = {}
    for one, called in first:
        for other, also_called in second:
            held = one | other
            pairs.setdefault((held.bit_count(), called or also_called), []).append(held)
    return pairs


def _sounding(
    options: Options, claim: Heard, hands: list[CardSet], gist: Callable[[CardSet], Hashable]
) -> list[CardSet]:
    """The hands that could have made the call. One is tried for all that share its `gist`."""
    gists = list(map(gist, hands))
    tried = dict(zip(gists, hands, strict=True)).items()
    fits = {key: claim.call_from(cards_of(hand), options) is not None for key, hand in tried}
    return [hand for hand, key in zip(hands, gists, strict=True) if fits[key]]
