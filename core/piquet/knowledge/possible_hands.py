"""Every hand that a player may have held, all at once.

A set of hands is an integer with a bit for each, so that one `&` asks a question of them all.
Where there are too many to number, each question is asked by itself, and the answers are only
known to be possible one by one: bounds drawn from them are sound, but may not be tight.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache, reduce
from math import comb
from operator import add, and_, mul, or_
from typing import TypeVar

from moviola.core.piquet.knowledge.card_locations import Whereabouts
from moviola.core.piquet.knowledge.card_sets import card_set, cards_of, has_all, has_card
from moviola.core.piquet.knowledge.seen_cards import shows_void
from moviola.core.piquet.model.bit_sets import CardSet, HandSet
from moviola.core.piquet.model.cards import (
    BY_SUIT,
    HAND_SIZE,
    HEIGHT,
    HIDDEN,
    Card,
    Cards,
    Seen,
)

K = TypeVar("K", bound=Hashable)

_FEW = 10_000  # hands that are quick to number
_MANY = comb(21, 12)  # all that can face a known hand, even one of eleven
_DIGIT = 32  # bits that hold a count of hands

NO_HANDS = HandSet(0)
_UNLISTED = HandSet(1)  # stands for "some hands", where they are too many to list


def union(sets: Iterable[HandSet]) -> HandSet:
    return reduce(or_, sets, NO_HANDS)


@lru_cache(maxsize=256)
def _columns(cards: int, room: int) -> tuple[int, ...]:
    """For each card, the hands that have it. Those with the first card are numbered first."""
    if room in (0, cards):
        return (int(room > 0),) * cards
    first = comb(cards - 1, room - 1)
    pairs = zip(_columns(cards - 1, room - 1), _columns(cards - 1, room), strict=True)
    return (1 << first) - 1, *(having | lacking << first for having, lacking in pairs)


class Hands:
    def __init__(self, held: CardSet, may: CardSet, size: int, most: int = _FEW) -> None:
        self.held, self.may, self.size, self._room = held, may, size, size - held.bit_count()
        open_ = cards_of(may & ~held)
        count = comb(len(open_), self._room)
        self.numbered = count <= most
        # The hands that still fit. The play and the calls narrow it.
        self.alive = HandSet((1 << count) - 1) if self.numbered else _UNLISTED
        columns = _columns(len(open_), self._room) if self.numbered else ()
        self._having = dict(zip(open_, map(HandSet, columns), strict=False))

    def holding(self, cards: CardSet) -> HandSet:
        """The remaining hands that hold all of these cards."""
        uncertain = cards & ~self.held
        if not has_all(self.may, cards) or uncertain.bit_count() > self._room:
            return NO_HANDS
        if not self.numbered:
            return self.alive
        return reduce(and_, map(self._having.__getitem__, cards_of(uncertain)), self.alive)

    def parts_held(self, group: Cards) -> list[Cards]:
        """Each part of the group that some remaining hand may hold, without the rest of it."""
        return [cards for cards, _hands in self._split(group)]

    def _split(self, group: Cards) -> list[tuple[Cards, int]]:
        """Each part of the group that can be held, with the hands that hold just that.

        Hands that are not numbered are counted by their size, in the digits of an integer.
        """
        parts: list[tuple[Cards, int]] = [((), int(self.alive))]
        for card in group:
            if has_card(self.held, card):
                parts = [((*cards, card), hands) for cards, hands in parts]
            elif card in self._having:
                having = int(self._having[card])
                lacking = ~having
                found = [((*cards, card), hands & having) for cards, hands in parts]
                found += [(cards, hands & lacking) for cards, hands in parts]
                parts = [part for part in found if part[1]]
            elif has_card(self.may, card):
                parts += [((*cards, card), hands << _DIGIT) for cards, hands in parts]
        return parts

    def sort(
        self,
        groups: Iterable[Cards],
        mark: Callable[[Cards, Cards], K | None],
        join: Callable[[K, K], K],
    ) -> dict[K, HandSet]:
        """The hands by the joined marks of what they hold in groups that make up the pack."""

        def marked(group: Cards) -> dict[K, int]:
            found: dict[K, int] = defaultdict(int)
            for cards, hands in self._split(group):
                if (key := mark(group, cards)) is not None:
                    found[key] += hands
            return found

        def joined(first: dict[K, int], second: dict[K, int]) -> dict[K, int]:
            found: dict[K, int] = defaultdict(int)
            for one, ours in first.items():
                for other, theirs in second.items():
                    if hands := meet(ours, theirs):
                        found[join(one, other)] += hands
            return found

        meet = and_ if self.numbered else mul
        found = reduce(joined, map(marked, groups))
        if self.numbered:
            return {key: HandSet(hands) for key, hands in found.items()}
        # Keep the keys that some hand of the right size has.
        return {
            key: _UNLISTED
            for key, counts in found.items()
            if (counts >> _DIGIT * self._room) % (1 << _DIGIT)
        }


def hands_of(where: Whereabouts, seat: int) -> Hands:
    most = _MANY if where.is_known(1 - seat) else _FEW  # only then is the range to be tight
    hands = Hands(where.held[seat], where.may[seat], where.sizes[seat], most)
    dealt, least = where.keeps[seat]
    if hands.numbered and least > 0:
        kept = hands.sort(
            BY_SUIT.values(), lambda _suit, cards: (card_set(cards) & dealt).bit_count(), add
        )
        hands.alive = union(those for count, those in kept.items() if count >= least)
    return hands


def able_to_play(where: Whereabouts, seat: int, hands: Hands, last_winner: int | None) -> HandSet:
    """The hands from which that seat's cards, the forgotten ones too, can have been played."""
    if not hands.numbered:
        return hands.alive
    turns = _Turns(where, seat, last_winner)
    found = hands.sort(BY_SUIT.values(), turns.balance, lambda a, b: tuple(map(add, a, b)))
    spare = turns.before(turns.free)
    return union(those for own, those in found.items() if min(map(add, own, spare)) >= 0)


class _Turns:
    """One player's turns. Cards of a suit that follow no lead of it need a turn to be thrown at."""

    def __init__(self, where: Whereabouts, seat: int, last_winner: int | None) -> None:
        self.played: dict[Card, int] = {}
        self.free: list[int] = []  # turns at which any card may have gone
        self.asked: dict[str, list[tuple[int, Card, Seen, bool | None]]] = defaultdict(list)
        written = where.written[: where.sizes[seat]]
        for trick, (lead, reply) in enumerate(written):
            leader = where.leader(trick)
            own = HIDDEN if leader is None else lead if leader == seat else reply or HIDDEN
            if own != HIDDEN:
                self.played[own] = trick
            if leader == 1 - seat and lead != HIDDEN and (reply or trick < len(where.ways)):
                winner = last_winner if trick == last_trick(where) else where.winner(trick)
                wins = None if winner is None else winner == seat
                self.asked[lead[1]].append((trick, lead, own, wins))
            elif own == HIDDEN:
                self.free.append(trick)
        self.free += [HAND_SIZE] * (where.sizes[seat] - len(written))

    @staticmethod
    def before(turns: list[int]) -> list[int]:
        """For each trick, and for the end, how many of the turns came earlier."""
        return [sum(turn < trick for turn in turns) for trick in range(HAND_SIZE + 2)]

    def balance(self, suit: Cards, cards: Cards) -> tuple[int, ...] | None:
        """By each trick: the turns that this suit left free, less its cards that must have gone.

        Following for as long as possible never does harm, so only that is tried.
        """
        asked = self.asked[suit[0][1]]
        unnamed = [HEIGHT[card] for card in reversed(cards) if card not in self.played]
        needs: list[tuple[int, bool | None]] = []
        followed = 0
        for _trick, lead, own, wins in asked:
            if own == HIDDEN and _can_follow(unnamed, [*needs, (HEIGHT[lead], wins)]):
                needs.append((HEIGHT[lead], wins))
            elif shows_void(lead, own):
                break
            followed += 1
        failed = asked[followed:]
        void = failed[0][0] if failed else HAND_SIZE + 1
        if any(wins for *_rest, wins in failed) or any(self.played.get(c, 0) > void for c in cards):
            return None
        freed = self.before([trick for trick, _lead, own, _wins in failed if own == HIDDEN])
        thrown = len(unnamed) - len(needs)
        return tuple(count - thrown * (trick >= void) for trick, count in enumerate(freed))


def last_trick(where: Whereabouts) -> int:
    """The last finished trick with a card on record, whose winner no later lead gives away."""
    return min(len(where.written), len(where.ways)) - 1


def _can_follow(heights: list[int], needs: list[tuple[int, bool | None]]) -> bool:
    """Whether rising cards can answer these leads: low ones to lose, high ones to win."""
    lost = sorted(lead for lead, wins in needs if wins is False)
    won = sorted((lead for lead, wins in needs if wins), reverse=True)
    return (
        len(needs) <= len(heights)
        and all(own < lead for own, lead in zip(heights, lost, strict=False))
        and all(own > lead for own, lead in zip(reversed(heights), won, strict=False))
    )
