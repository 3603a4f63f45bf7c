"""How strong a hand's full calls are, and what each would score."""

from functools import cache, lru_cache

from moviola.core.piquet.knowledge.card_sets import cards_of, sets_in, suits_of
from moviola.core.piquet.model.bit_sets import CardSet
from moviola.core.piquet.model.cards import Cards
from moviola.core.piquet.model.declarations import (
    NOTHING,
    CallKind,
    Strength,
    groups,
    lesser_ones_score,
    strength,
    worth,
)
from moviola.core.piquet.model.options import Options

Rating = tuple[Strength, int]  # the strength of a call, and its points if it wins
Ratings = tuple[Rating, ...]  # point, sequence and, if they score, sets

NO_CALL: Rating = NOTHING, 0


@lru_cache(maxsize=4096)
def rating(kind: CallKind, lesser_score: bool, cards: Cards) -> Rating:
    """With `lesser_score`, the points are those of every combination, not only of the best."""
    found = groups(kind, cards)[: None if lesser_score else 1]
    points = sum(worth(kind, len(group)) for group in found)
    return strength(kind, found[0]) if found else NOTHING, points


def joint_rating(lesser_score: bool, one: Rating, other: Rating) -> Rating:
    """The rating of the cards of two suits, or of two ranks, taken together."""
    return (max(one[0], other[0]), one[1] + other[1]) if lesser_score else max(one, other)


class Rater:
    """Rates a holding in each kind of declaration, from tables of what the referee would say."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self._points = [self._rate("point", suit) for suit in range(256)]
        self._runs = [self._rate("sequence", suit) for suit in range(256)]
        self._sets = cache(self._rate_sets)

    def __call__(self, held: CardSet) -> Ratings:
        a, b, c, d = suits_of(held)
        points, runs = self._points, self._runs
        point = max(points[a], points[b], points[c], points[d])
        run = max(runs[a], runs[b], runs[c], runs[d])
        if self._options.lesser_sequences:
            run = run[0], runs[a][1] + runs[b][1] + runs[c][1] + runs[d][1]
        if not self._options.sets:
            return point, run
        return point, run, self._sets(*sets_in(held))

    def _rate_sets(self, in_three_suits: int, in_four: int) -> Rating:
        return self._rate("set", int.from_bytes([in_four, *[in_three_suits] * 3]))

    def _rate(self, kind: CallKind, bits: int) -> Rating:
        return rating(kind, lesser_ones_score(kind, self._options), cards_of(CardSet(bits)))


rater = lru_cache(maxsize=8)(Rater)
