"""Two open hands, reduced to what matters to the tricks.

Ranks are forgotten: a suit is only who holds each of its cards, from the top down. `LFFL` says
that the leader has the best and the worst of four, and the follower the two between.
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


class Suit:
    """One pattern of owners, linked to all those that a trick can make of it."""

    __slots__ = (
        "appeal",
        "discards",
        "key",
        "leads",
        "length",
        "owners",
        "sure",
        "turned",
        "winners",
    )

    turned: "Suit"  # the same cards, once the lead has changed hands
    leads: list[tuple["Suit", list[tuple[bool, "Suit"]]]]
    discards: list[tuple[int, "Suit"]]

    def __init__(self, owners: str, key: int) -> None:
        self.owners = owners
        self.key = key
        self.length = owners.count(LEADER)
        self.sure = _sure_tricks(owners)
        self.winners = _winners(owners)
        # The order of search: first a long suit, with cards that have yet to be made good.
        self.appeal = 3 * (self.winners - self.sure) + self.length - owners.count(FOLLOWER)


Shape = tuple[Suit, ...]
Outcome = tuple[bool, Shape]  # whether the leader won the trick, and what its winner leads from


def _sure_tricks(owners: str) -> int:
    """What the leader can cash from the top, without losing the lead."""
    tops = len(owners) - len(owners.lstrip(LEADER))
    return owners.count(LEADER) if tops >= owners.count(FOLLOWER) else tops


def _winners(owners: str) -> int:
    """What the leader would win by leading the suit down, if the lead always came back."""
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


def _link(owners: str, suits: dict[str, Suit]) -> None:
    def distinct(player: str) -> list[int]:
        """Neighbours in one hand are as good as each other, so the first stands for them all."""
        return [at for at, owner in enumerate(owners) if owner == player != owners[at - 1 : at]]

    def less(*places: int) -> Suit:
        return suits["".join(owner for at, owner in enumerate(owners) if at not in places)]

    def replies(led: int) -> list[tuple[bool, Suit]]:
        """The cheapest winner and the lowest loser come first."""
        over = [(False, less(led, at).turned) for at in lowest_first if at < led]
        under = [(True, less(led, at)) for at in lowest_first if at > led]
        return over[:1] + under[:1] + over[1:] + under[1:]

    def promise(of: Suit) -> int:
        return of.sure + of.winners - of.turned.winners

    suit, lowest_first = suits[owners], distinct(FOLLOWER)[::-1]
    suit.leads = [(less(led), replies(led)) for led in distinct(LEADER)]
    suit.discards = [
        (promise(less(at)) - promise(suit) + 2 * height, less(at))
        for height, at in enumerate(lowest_first)
    ]


def _all_suits() -> dict[str, Suit]:
    # Keys multiply, so a shape has one key whatever the order of its suits. Cards in suits that
    # the other player lacks are all alike, and powers of one prime pool them.
    primes = (n for n in count(5) if all(n % d for d in range(2, isqrt(n) + 1)))
    suits = {}
    for size in range(9):
        pooled = {LEADER * size: 2**size, FOLLOWER * size: 3**size}
        for owners in map("".join, product((LEADER, FOLLOWER), repeat=size)):
            suits[owners] = Suit(owners, pooled.get(owners) or next(primes))
    for owners, suit in suits.items():
        suit.turned = suits[owners.translate(_SWAP)]
    for owners in suits:
        _link(owners, suits)
    return suits


PATTERNS = _all_suits()
_APPEAL, _HARM = attrgetter("appeal"), itemgetter(0)


@cache
def _suit(leaders: int, followers: int) -> Suit:
    held = [bit for bit in range(8) if (leaders | followers) >> bit & 1]
    return PATTERNS["".join(LEADER if leaders >> bit & 1 else FOLLOWER for bit in held)]


def shape_of(leader: CardSet, follower: CardSet) -> Shape:
    return tuple(map(_suit, suits_of(leader), suits_of(follower)))


def sure_tricks(shape: Shape) -> int:
    return sum([suit.sure for suit in shape])


def key_of(shape: Shape) -> int:
    a, b, c, d = shape
    return a.key * b.key * c.key * d.key


def leads(shape: Shape) -> Iterator[Iterable[Outcome]]:
    """For each distinct lead, the outcomes of its distinct replies. The likely best come first."""
    a, b, c, d = sorted(shape, key=_APPEAL, reverse=True)
    for suit, x, y, z in (a, b, c, d), (b, a, c, d), (c, a, b, d), (d, a, b, c):
        for rest, replies in suit.leads:
            yield _following(replies, x, y, z) if replies else _discarding(rest, x, y, z)


def _following(replies: list[tuple[bool, Suit]], x: Suit, y: Suit, z: Suit) -> Iterator[Outcome]:
    for held, suit in replies:
        yield held, (suit, x, y, z) if held else (suit, x.turned, y.turned, z.turned)


def _discarding(led: Suit, x: Suit, y: Suit, z: Suit) -> Iterator[Outcome]:
    choices = [
        (harm, (led, suit, one, other))
        for source, one, other in ((x, y, z), (y, x, z), (z, x, y))
        for harm, suit in source.discards
    ]
    for _, shape in sorted(choices, key=_HARM):
        yield True, shape
