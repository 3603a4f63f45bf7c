"""Finds how many tricks the leader can take when both hands are open.

One number, the *grade*, says both how many tricks and who takes the last: 2 for each trick before
the last, and `last` for that one. Each search asks only whether a given grade can be made.
"""

from bisect import bisect_left

from moviola.core.piquet.ai.suit_patterns import Patterns, key_of, leads

CAPACITY = 150_000  # positions, of about 150 bytes each


class TrickSearch:
    """Caches bounds between searches, which saves work and never changes an answer."""

    def __init__(self, last: int, capacity: int = CAPACITY) -> None:
        self.work = 0  # positions searched so far
        self._last = last
        self._capacity = capacity
        self._bounds: dict[int, tuple[int, int]] = {}

    def grade(self, patterns: Patterns, top: int) -> int:
        """The best grade that the leader can make. Taking every trick left would make `top`."""
        return bisect_left(
            range(1, top + 1), True, key=lambda at: not self.makes(patterns, at, top)
        )

    def makes(self, patterns: Patterns, grade: int, top: int) -> bool:
        if not 0 < grade <= top:
            return grade <= 0
        a, b, c, d = patterns
        sure, before_last = 2 * (a.sure + b.sure + c.sure + d.sure), top - self._last
        if sure >= grade or sure > before_last:
            return True
        if not before_last:
            return False
        key = key_of(patterns)
        low, high = self._bounds.get(key) or (0, top)
        if not low < grade <= high:
            return grade <= low
        # This is any(all(...)), written as loops because most of the time is spent here. If the
        # follower wins the trick, the leader succeeds only if the follower then fails to make the
        # complementary grade.
        for outcomes in leads(patterns):
            for held, after in outcomes:
                if self.makes(after, grade - 2 if held else top - 1 - grade, top - 2) != held:
                    break
            else:
                self._remember(key, (grade, high))
                return True
        self._remember(key, (low, grade - 1))
        return False

    def _remember(self, key: int, bounds: tuple[int, int]) -> None:
        self.work += 1
        if len(self._bounds) >= self._capacity:
            self._bounds.clear()
        self._bounds[key] = bounds
