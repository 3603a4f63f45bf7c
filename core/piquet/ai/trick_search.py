"""How many tricks the leader can take when both hands are open.

Tricks and who takes the last fit on one scale, the *grade*: 2 for each trick before the last, and
`last` for that one. Each search asks only whether some grade can be made.
"""

from bisect import bisect_left

from moviola.core.piquet.ai.suit_patterns import Shape, key_of, leads

CAPACITY = 150_000  # positions, of about 150 bytes each


class Tricks:
    """Remembers bounds from one position to the next. That saves work and changes no answer."""

    def __init__(self, last: int, capacity: int = CAPACITY) -> None:
        self.work = 0  # positions searched so far
        self._last = last
        self._capacity = capacity
        self._bounds: dict[int, tuple[int, int]] = {}

    def grade(self, shape: Shape, top: int) -> int:
        """The best that the leader can make, where all the tricks left would make `top`."""
        return bisect_left(range(1, top + 1), True, key=lambda at: not self.makes(shape, at, top))

    def makes(self, shape: Shape, grade: int, top: int) -> bool:
        if not 0 < grade <= top:
            return grade <= 0
        a, b, c, d = shape
        sure, before_last = 2 * (a.sure + b.sure + c.sure + d.sure), top - self._last
        if sure >= grade or sure > before_last:
            return True
        if not before_last:
            return False
        key = key_of(shape)
        low, high = self._bounds.get(key) or (0, top)
        if not low < grade <= high:
            return grade <= low
        # any(all(...)), unrolled because most of the time is spent here. A follower who wins the
        # trick must then fall short of the grade that would leave the leader too little.
        for outcomes in leads(shape):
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
