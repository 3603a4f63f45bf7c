"""A set of results of a deal. It remembers which score of one player goes with the other's."""

from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

from moviola.core.findings import Bounds, Claimed

_ROW_BYTES = 36
LIMIT = 8 * _ROW_BYTES  # more than a deal can score, even with twenty cards in a hand


class ScorePairs(NamedTuple):
    """Bit `first * LIMIT + second` stands for that result, so a shift adds points to them all."""

    bits: int = 0

    @classmethod
    def only(cls, first: int, second: int) -> "ScorePairs":
        return cls(1 << first * LIMIT + second)

    @classmethod
    def between(cls, first: Bounds, second: Bounds) -> "ScorePairs":
        return cls(_mask(0, *first) & _mask(1, *second))

    def __bool__(self) -> bool:
        return self.bits != 0

    def __or__(self, other: "ScorePairs") -> "ScorePairs":
        return ScorePairs(self.bits | other.bits)

    def __and__(self, other: "ScorePairs") -> "ScorePairs":
        return ScorePairs(self.bits & other.bits)

    def __sub__(self, other: "ScorePairs") -> "ScorePairs":
        return ScorePairs(self.bits ^ (self.bits & other.bits))

    def plus(self, seat: int, points: int) -> "ScorePairs":
        return ScorePairs(self.bits << (points if seat else points * LIMIT))

    def where(self, seat: int, least: int, most: int = LIMIT) -> "ScorePairs":
        """The results in which that seat has from `least` to `most`."""
        return ScorePairs(self.bits & _mask(seat, least, most))

    def matching(self, claimed: Claimed) -> "ScorePairs":
        found = self
        for seat, points in claimed.items():
            found = found.where(seat, points, points)
        return found

    def scores(self, seat: int) -> list[int]:
        """Every score that the seat has in some result, from the least."""
        data = self.bits.to_bytes(self.bits.bit_length() // 8 + 1, "little")
        starts = range(0, len(data), _ROW_BYTES)
        rows = [int.from_bytes(data[at : at + _ROW_BYTES], "little") for at in starts]
        if seat == 0:
            return [first for first, row in enumerate(rows) if row]
        seconds = reduce(or_, rows)
        return [second for second in range(seconds.bit_length()) if seconds >> second & 1]

    def bounds(self) -> list[Bounds]:
        return [Bounds(scores[0], scores[-1]) for scores in map(self.scores, (0, 1))]

    def with_score(self, seat: int, points: int) -> "ScorePairs":
        """The same results, except that this seat has `points` in every one."""
        pairs = ((other, points) if seat else (points, other) for other in self.scores(1 - seat))
        return reduce(or_, (ScorePairs.only(*pair) for pair in pairs), ScorePairs())


@lru_cache(maxsize=32)
def _mask(seat: int, least: int, most: int) -> int:
    start, stop = max(least, 0), min(most + 1, LIMIT)
    if start >= stop:
        return 0
    if seat == 0:
        return (1 << stop * LIMIT) - (1 << start * LIMIT)
    row = (1 << stop) - (1 << start)
    return int.from_bytes(row.to_bytes(_ROW_BYTES, "little") * LIMIT, "little")
