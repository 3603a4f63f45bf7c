"""What the remaining tricks are worth in points.

However the lead goes to and fro, the captures cancel but for the last. So the points depend only
on how many tricks each player takes and who takes the last, and the two fit on one scale, the
*grade*: 2 for each trick before the last, and `last_weight` for that one. A higher grade never
scores less. Only a pique can depend on the order of the tricks as well.
"""

from bisect import bisect_left
from functools import lru_cache
from typing import NamedTuple

from moviola.core.piquet.model.cards import HAND_SIZE
from moviola.core.piquet.model.options import Options
from moviola.core.piquet.rules.scoring import CAPOT, CARDS, JUMP_AT, PIQUE, may_pique


class Stakes(NamedTuple):
    """Where the leader stands, with the point for this lead already counted."""

    left: int  # tricks, this one included
    won: int
    ours: int  # points in this deal
    theirs: int


def last_weight(options: Options) -> int:
    """The last trick brings no further lead, so by itself it is worth less than the others."""
    return 2 + options.capture if options.last_trick else 1


def with_pique(options: Options, points: int, ours: int, theirs: int) -> int:
    """What so many points in play bring to a player who has `ours` against `theirs`."""
    jumps = ours < JUMP_AT <= ours + points and may_pique(options, theirs)
    return points + PIQUE * jumps


def first_lead(options: Options, elder: int, younger: int) -> Stakes:
    """Elder's stakes, given what each player has from the declarations."""
    return Stakes(HAND_SIZE, 0, elder + with_pique(options, 1, elder, younger), younger)


def after_trick(options: Options, stakes: Stakes, held: bool) -> tuple[int, Stakes]:
    """The winner's gain, up to and including the next lead, and the stakes as the winner's."""
    left, won, ours, theirs = stakes
    if not held:
        won, ours, theirs = HAND_SIZE - left - won, theirs, ours
    points = (options.capture and not held) + (left > 1 or options.last_trick)
    gain = with_pique(options, points, ours, theirs)
    after = Stakes(left - 1, won + 1, ours + gain, theirs)
    return gain + (0 if after.left else _for_the_cards(after.won)), after


def _for_the_cards(won: int) -> int:
    margin = 2 * won - HAND_SIZE
    return CAPOT if won == HAND_SIZE else CARDS * ((margin > 0) - (margin < 0))


def piques_in_doubt(options: Options, stakes: Stakes) -> tuple[bool, bool]:
    """For the leader and the follower: whether a pique may yet hang on the order of the tricks."""
    if options.pique == "open" and not options.capture:
        return False, False
    left, _, ours, theirs = stakes
    return (
        with_pique(options, left, ours, theirs) > left,
        with_pique(options, left + 1, theirs, ours) > left + 1,
    )


@lru_cache(maxsize=4096)
def payoffs(options: Options, stakes: Stakes) -> tuple[int, ...]:
    """At each grade, the least margin of a leader who makes that grade or better.

    A pique in doubt is counted as if the leader's tricks came first.
    """
    early, weight = stakes.left - 1, last_weight(options)
    margins = {
        2 * taken + weight * last: _margin(
            options, stakes, [True] * taken + [False] * (early - taken) + [last]
        )
        for taken in range(early + 1)
        for last in (False, True)
    }
    grades = sorted(margins)
    return tuple(margins[grades[bisect_left(grades, grade)]] for grade in range(grades[-1] + 1))


def _margin(options: Options, stakes: Stakes, tricks: list[bool]) -> int:
    margin, leading = 0, True
    for won in tricks:
        gain, stakes = after_trick(options, stakes, won == leading)
        margin, leading = margin + (gain if won else -gain), won
    return margin
