"""Every hand that a player in an account may have held.

The hands are listed, and a `HandSet` has a bit for each, so one `&` tests them all. If there are
too many to list, each question is answered on its own. Two answers may then be possible separately
but not together, so score ranges are still correct but may be wider than necessary.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache, reduce
from itertools import product
from math import comb
from operator import add, and_, mul, or_
from typing import TypeVar

from moviola.core.piquet.knowledge.call_cards import suits_or_ranks
from moviola.core.piquet.knowledge.call_ratings import NO_CALL, Rating, joint_rating, rating
from moviola.core.piquet.knowledge.card_locations import CardLocations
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
    SeenCard,
)
from moviola.core.piquet.model.declarations import CallKind, lesser_ones_score, possible_calls
from moviola.core.piquet.model.options import Options

K = TypeVar("K", bound=Hashable)

_MOST_LISTED = 10_000  # this many hands are quick to list
# Enough even if the known hand has only eleven cards.
_MOST_LISTED_AGAINST_A_KNOWN_HAND = comb(21, 12)
_COUNT_BITS = 32  # the width of one count of hands, in `_split`

NO_HANDS = HandSet(0)
_UNLISTED = HandSet(1)  # stands for "some hands", where they are too many to list


def union(sets: Iterable[HandSet]) -> HandSet:
    return reduce(or_, sets, NO_HANDS)


@lru_cache(maxsize=256)
def _hands_with_each_card(cards: int, room: int) -> tuple[int, ...]:
    """Of all the ways to choose `room` of so many `cards`: for each card, those that include it."""
    if room in (0, cards):
        return (int(room > 0),) * cards
    first = comb(cards - 1, room - 1)
    pairs = zip(
        _hands_with_each_card(cards - 1, room - 1),
        _hands_with_each_card(cards - 1, room),
        strict=True,
    )
    return (1 << first) - 1, *(having | lacking << first for having, lacking in pairs)


class PossibleHands:
    """The hands of that `size` that include all of `held`, and nothing outside `may`."""

    def __init__(self, held: CardSet, may: CardSet, size: int, most: int = _MOST_LISTED) -> None:
        self.held, self.may, self.size, self._room = held, may, size, size - held.bit_count()
        open_ = cards_of(may & ~held)
        count = comb(len(open_), self._room)
        self.is_listed = count <= most
        # The hands that still fit. The play and the calls narrow it.
        self.remaining = HandSet((1 << count) - 1) if self.is_listed else _UNLISTED
        columns = _hands_with_each_card(len(open_), self._room) if self.is_listed else ()
        self._having = dict(zip(open_, map(HandSet, columns), strict=False))

    def with_cards(self, cards: CardSet) -> HandSet:
        """The remaining hands that hold all of these cards."""
        uncertain = cards & ~self.held
        if not has_all(self.may, cards) or uncertain.bit_count() > self._room:
            return NO_HANDS
        if not self.is_listed:
            return self.remaining
        return reduce(and_, map(self._having.__getitem__, cards_of(uncertain)), self.remaining)

    def group_by_call(self, kind: CallKind, options: Options) -> dict[Rating, HandSet]:
        """Each call that sinking allows, with the remaining hands that can make it."""
        lesser_score, found = lesser_ones_score(kind, options), {NO_CALL: self.remaining}
        for group in suits_or_ranks(kind):
            parts = defaultdict[Rating, HandSet](lambda: NO_HANDS)
            for cards in possible_calls(kind, cards_of(self.may & card_set(group)), options):
                parts[rating(kind, lesser_score, cards)] |= self.with_cards(card_set(cards))
            for (one, ours), (other, theirs) in product(found.items(), parts.items()):
                if hands := ours & theirs:
                    both = joint_rating(lesser_score, one, other)
                    found[both] = found.get(both, NO_HANDS) | hands
        return found

    def parts_held(self, group: Cards) -> list[Cards]:
        """Each part of the group that some remaining hand may hold, without the rest of it."""
        return [cards for cards, _hands in self._split(group)]

    def _split(self, group: Cards) -> list[tuple[Cards, int]]:
        """Each part of the group that can be held, with the hands that hold exactly that part.

        Listed hands are given as the bits of a `HandSet`. Unlisted hands are only counted: the nth
        digit, of `_COUNT_BITS` bits, counts the ways to hold n uncertain cards. Multiplying two
        such numbers combines the counts of two groups.
        """
        parts: list[tuple[Cards, int]] = [((), int(self.remaining))]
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
                parts += [((*cards, card), hands << _COUNT_BITS) for cards, hands in parts]
        return parts

    def group_by(
        self,
        groups: Iterable[Cards],
        mark: Callable[[Cards, Cards], K | None],
        join: Callable[[K, K], K],
    ) -> dict[K, HandSet]:
        """The remaining hands, grouped by a key that is worked out one suit or rank at a time.

        `groups` must cover the pack. `mark` gives a key for the cards held in one group, or None to
        reject them, and `join` combines the keys of two groups.
        """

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

        meet = and_ if self.is_listed else mul
        found = reduce(joined, map(marked, groups))
        if self.is_listed:
            return {key: HandSet(hands) for key, hands in found.items()}
        # Keep the keys that some hand of the right size has.
        return {
            key: _UNLISTED
            for key, counts in found.items()
            if (counts >> _COUNT_BITS * self._room) % (1 << _COUNT_BITS)
        }


def possible_hands(locations: CardLocations, seat: int) -> PossibleHands:
    # Exact score ranges are promised only when the other hand is known.
    most = _MOST_LISTED_AGAINST_A_KNOWN_HAND if locations.is_known(1 - seat) else _MOST_LISTED
    hands = PossibleHands(locations.held[seat], locations.may[seat], locations.sizes[seat], most)
    dealt, least = locations.keeps[seat]
    if hands.is_listed and least > 0:
        kept = hands.group_by(
            BY_SUIT.values(), lambda _suit, cards: (card_set(cards) & dealt).bit_count(), add
        )
        hands.remaining = union(those for count, those in kept.items() if count >= least)
    return hands


def able_to_play(
    locations: CardLocations, seat: int, hands: PossibleHands, last_winner: int | None
) -> HandSet:
    """The hands that could have made that seat's plays, the forgotten ones included."""
    if not hands.is_listed:
        return hands.remaining
    turns = _Turns(locations, seat, last_winner)
    found = hands.group_by(BY_SUIT.values(), turns.balance, lambda a, b: tuple(map(add, a, b)))
    spare = turns.before(turns.free)
    return union(those for own, those in found.items() if min(map(add, own, spare)) >= 0)


class _Turns:
    """One player's turns in the play, to check that a hand's cards can all be fitted into them.

    A card either follows a lead of its suit or uses a free turn: a lead, or a failure to follow.
    """

    def __init__(self, locations: CardLocations, seat: int, last_winner: int | None) -> None:
        self.played: dict[Card, int] = {}
        self.free: list[int] = []  # turns at which any card may have been played
        self.asked: dict[str, list[tuple[int, Card, SeenCard, bool | None]]] = defaultdict(list)
        written = locations.written[: locations.sizes[seat]]
        for trick, (lead, reply) in enumerate(written):
            leader = locations.leader(trick)
            own = HIDDEN if leader is None else lead if leader == seat else reply or HIDDEN
            if own != HIDDEN:
                self.played[own] = trick
            if (
                leader == 1 - seat
                and lead != HIDDEN
                and (reply or trick < len(locations.trick_outcomes))
            ):
                winner = (
                    last_winner
                    if trick == last_recorded_trick(locations)
                    else locations.winner(trick)
                )
                wins = None if winner is None else winner == seat
                self.asked[lead[1]].append((trick, lead, own, wins))
            elif own == HIDDEN:
                self.free.append(trick)
        self.free += [HAND_SIZE] * (locations.sizes[seat] - len(written))

    @staticmethod
    def before(turns: list[int]) -> list[int]:
        """For each trick, and for the end, how many of the turns came earlier."""
        return [sum(turn < trick for turn in turns) for trick in range(HAND_SIZE + 2)]

    def balance(self, suit: Cards, cards: Cards) -> tuple[int, ...] | None:
        """Before each trick: the turns that this suit frees, minus its cards that need a free turn.

        None if holding these cards contradicts the play. It is enough to try following suit for as
        long as possible, because that never rules a hand out.
        """
        asked = self.asked[suit[0][1]]
        unnamed = [HEIGHT[card] for card in reversed(cards) if card not in self.played]
        needs: list[tuple[int, bool | None]] = []
        followed = 0
        for _trick, lead, own, wins in asked:
            if own == HIDDEN and _can_follow(unnamed, [*needs, (HEIGHT[lead], wins)]):
                needs.append((HEIGHT[lead], wins))
            elif own == HIDDEN or shows_void(lead, own):
                break
            followed += 1
        failed = asked[followed:]
        void = failed[0][0] if failed else HAND_SIZE + 1
        if any(wins for *_rest, wins in failed) or any(self.played.get(c, 0) > void for c in cards):
            return None
        freed = self.before([trick for trick, _lead, own, _wins in failed if own == HIDDEN])
        thrown = len(unnamed) - len(needs)
        return tuple(count - thrown * (trick >= void) for trick, count in enumerate(freed))


def last_recorded_trick(locations: CardLocations) -> int:
    """The last finished trick with a card on record. No later lead shows who won it."""
    return min(len(locations.written), len(locations.trick_outcomes)) - 1


def _can_follow(heights: list[int], needs: list[tuple[int, bool | None]]) -> bool:
    """Whether cards of these ascending heights can lose and win against the leads as required."""
    lost = sorted(lead for lead, wins in needs if wins is False)
    won = sorted((lead for lead, wins in needs if wins), reverse=True)
    return (
        len(needs) <= len(heights)
        and all(own < lead for own, lead in zip(heights, lost, strict=False))
        and all(own > lead for own, lead in zip(reversed(heights), won, strict=False))
    )
