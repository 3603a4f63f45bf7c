"""Two open hands, reduced to a pattern for each suit, which is all that decides the tricks.

A pattern drops the ranks and says only who holds each card, from the highest down. In `LFFL` the
leader has the highest and the lowest of four cards, and the follower has the two between.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import count, product
from math import isqrt
from operator import attrgetter, itemgetter

from moviola.core.piquet.knowledge.card_sets import suits_of
from moviola.core.piquet.model.bit_sets import CardSet

LEADER, FOLLOWER = "L", "F"
_SWAP = str.maketrans("LF", "FL")


class SuitPattern:
    """The pattern of one suit, with links to the patterns that a trick can turn it into."""

    __slots__ = (
        "discards",
        "key",
        "leads",
        "length",
        "owners",
        "search_priority",
        "sure",
        "turned",
        "winners",
    )

    turned: "SuitPattern"  # the same cards, once the lead has changed hands
    leads: list[tuple["SuitPattern", list[tuple[bool, "SuitPattern"]]]]
    discards: list[tuple[int, "SuitPattern"]]

    def __init__(self, owners: str, key: int) -> None:
        self.owners = owners
        self.key = key
        self.length = owners.count(LEADER)
        self.sure = _sure_tricks(owners)
        self.winners = _winners(owners)
        # Search long suits first, and those whose winners have yet to be established.
        self.search_priority = 3 * (self.winners - self.sure) + self.length - owners.count(FOLLOWER)


Patterns = tuple[SuitPattern, ...]
Outcome = tuple[bool, Patterns]  # whether the leader won the trick, and the patterns for its winner


def _sure_tricks(owners: str) -> int:
    """What the leader can cash from the top, without losing the lead."""
    tops = len(owners) - len(owners.lstrip(LEADER))
    return owners.count(LEADER) if tops >= owners.count(FOLLOWER) else tops


def _winners(owners: str) -> int:
    """The tricks from leading the suit from the top down, if the lead always came back."""
    won = stoppers = 0
    left = owners.count(FOLLOWER)
    for owner in owners:
        if owner == FOLLOWER:
            stoppers += 1
            continue
        if stoppers and left > 0:
            stoppers -= 1
        else:
            won += 1
        left -= 1
    return won


def _link(owners: str, suits: dict[str, SuitPattern]) -> None:
    """Fill in the pattern's `leads` and `discards`."""

    def distinct(player: str) -> list[int]:
        """The player's cards, with only the first of each run, since the others are equivalent."""
        return [at for at, owner in enumerate(owners) if owner == player != owners[at - 1 : at]]

    def less(*places: int) -> SuitPattern:
        return suits["".join(owner for at, owner in enumerate(owners) if at not in places)]

    def replies(led: int) -> list[tuple[bool, SuitPattern]]:
        """The cheapest winner and the lowest loser come first."""
        over = [(False, less(led, at).turned) for at in lowest_first if at < led]
        under = [(True, less(led, at)) for at in lowest_first if at > led]
        return over[:1] + under[:1] + over[1:] + under[1:]

    def value(of: SuitPattern) -> int:
        return of.sure + of.winners - of.turned.winners

    suit, lowest_first = suits[owners], distinct(FOLLOWER)[::-1]
    suit.leads = [(less(led), replies(led)) for led in distinct(LEADER)]
    suit.discards = [
        (value(less(at)) - value(suit) + 2 * height, less(at))
        for height, at in enumerate(lowest_first)
    ]


def _all_suits() -> dict[str, SuitPattern]:
    # A position's key is the product of its suits' keys, so their order does not matter. Each
    # pattern has its own prime, except that cards in suits which the opponent lacks are
    # interchangeable, and so share one.
    primes = (n for n in count(5) if all(n % d for d in range(2, isqrt(n) + 1)))
    suits = {}
    for size in range(9):
        pooled = {LEADER * size: 2**size, FOLLOWER * size: 3**size}
        for owners in map("".join, product((LEADER, FOLLOWER), repeat=size)):
            suits[owners] = SuitPattern(owners, pooled.get(owners) or next(primes))
    for owners, suit in suits.items():
        suit.turned = suits[owners.translate(_SWAP)]
    for owners in suits:
        _link(owners, suits)
    return suits


PATTERNS = _all_suits()
_SEARCH_PRIORITY, _COST = attrgetter("search_priority"), itemgetter(0)


@cache
def _suit(leaders: int, followers: int) -> SuitPattern:
    held = [bit for bit in range(8) if (leaders | followers) >> bit & 1]
    return PATTERNS["".join(LEADER if leaders >> bit & 1 else FOLLOWER for bit in held)]


def patterns_of(leader: CardSet, follower: CardSet) -> Patterns:
    return tuple(map(_suit, suits_of(leader), suits_of(follower)))


def sure_tricks(patterns: Patterns) -> int:
    return sum([suit.sure for suit in patterns])


def key_of(patterns: Patterns) -> int:
    a, b, c, d = patterns
    return a.key * b.key * c.key * d.key


def leads(patterns: Patterns) -> Iterator[Iterable[Outcome]]:
    """For each distinct lead, the outcomes of its distinct replies. The likely best come first."""
    a, b, c, d = sorted(patterns, key=_SEARCH_PRIORITY, reverse=True)
    for suit, x, y, z in (a, b, c, d), (b, a, c, d), (c, a, b, d), (d, a, b, c):
        for rest, replies in suit.leads:
            yield _following(replies, x, y, z) if replies else _discarding(rest, x, y, z)


def _following(
    replies: list[tuple[bool, SuitPattern]], x: SuitPattern, y: SuitPattern, z: SuitPattern
) -> Iterator[Outcome]:
    for held, suit in replies:
        yield held, (suit, x, y, z) if held else (suit, x.turned, y.turned, z.turned)


def _discarding(
    led: SuitPattern, x: SuitPattern, y: SuitPattern, z: SuitPattern
) -> Iterator[Outcome]:
    choices = [
        (cost, (led, suit, one, other))
        for source, one, other in ((x, y, z), (y, x, z), (z, x, y))
        for cost, suit in source.discards
    ]
    for _, patterns in sorted(choices, key=_COST):
        yield True, patterns
