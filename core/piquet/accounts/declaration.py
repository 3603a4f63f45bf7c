"""One declaration of an account: the words against the cards, and the laws where they differ."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from moviola.core.piquet.knowledge.call_cards import (
    best_from,
    can_hold,
    families,
    placing_sets,
    placings,
    said_of,
    strengths,
)
from moviola.core.piquet.knowledge.call_ratings import Rating, rating
from moviola.core.piquet.knowledge.call_strengths import (
    ANY_STRENGTH,
    StrengthRange,
    proved_by_answer,
)
from moviola.core.piquet.knowledge.card_locations import ClashError
from moviola.core.piquet.knowledge.card_sets import WHOLE_PACK, card_set
from moviola.core.piquet.knowledge.possible_hands import NO_HANDS, Hands, union
from moviola.core.piquet.model.account import Account, Said, Words
from moviola.core.piquet.model.bit_sets import CardSet, HandSet
from moviola.core.piquet.model.cards import RANKS
from moviola.core.piquet.model.declarations import (
    NOTHING,
    Answer,
    Kind,
    Strength,
    all_score,
    best,
    strength,
    worth,
)
from moviola.core.piquet.model.events import Remedied, Remedy
from moviola.core.piquet.model.options import Options
from moviola.core.piquet.model.state import put

Outcomes = dict[tuple[int | None, int], tuple[HandSet, HandSet]]
"""For who scores and how much, the hands of each seat that lead to it."""


class Stand(NamedTuple):
    """What a player has in the contest, if the hand is one of these."""

    strength: Strength
    points: int
    hands: HandSet
    may_score: bool = True  # not if that is more than was called
    may_tie: bool = True


def _sorted(kind: Kind, every: bool, hands: Hands) -> dict[Rating, HandSet]:
    return hands.sort(
        families(kind),
        lambda _family, cards: rating(kind, every, cards),
        lambda a, b: (max(a[0], b[0]), a[1] + b[1]) if every else max(a, b),
    )


@lru_cache(maxsize=64)
def _of_any(
    kind: Kind, every: bool, held: CardSet, may: CardSet, size: int
) -> dict[Rating, HandSet]:
    return _sorted(kind, every, Hands(held, may, size))


def _holdings(kind: Kind, every: bool, hands: Hands) -> dict[Rating, HandSet]:
    """Hands too many to number are slow to sort, but nothing that was heard has changed them."""
    if hands.numbered:
        return _sorted(kind, every, hands)
    return _of_any(kind, every, hands.held, hands.may, hands.size)


class Hearing:
    def __init__(self, kind: Kind, account: Account, options: Options, hands: Sequence[Hands]):
        self.kind, self.account, self.options, self.hands = kind, account, options, hands
        self.elder, self.younger = account.elder, account.dealer
        self.calls = [part.calls.get(kind) for part in account.parts]  # less what was false
        self.answer: Answer | None = account.answers.get(kind)
        self.faults: list[Remedied] = []
        self.stops = False  # younger's better holding does not score, but it stops a jump
        self.holdings = [_holdings(kind, all_score(kind, options), each) for each in hands]
        self.in_full = [not options.sinking or call is None for call in self.calls]
        for seat in (self.elder, self.younger):
            self._strike_what_is_false(seat)
        self.stands = [self._stands(seat) for seat in (0, 1)]
        self.outcomes = self._contest(self.stands) or self._excuse()
        for seat in (0, 1):
            hands[seat].alive = union(those[seat] for those in self.outcomes.values())

    def _fault(self, seat: int, remedy: Remedy, words: Words | None = None) -> None:
        omitted = remedy in ("undercall", "unbeatable", "conceded")
        rule = "piquet.omission" if omitted else "piquet.miscall"
        waived = remedy == "miscall" and self.account.waived
        self.faults.append(Remedied(rule, seat, remedy, self.kind, words or (), waived=waived))

    # What each player has in the contest.

    def _having(self, seat: int, words: Words) -> HandSet:
        hands, found = self.hands[seat], self.hands[seat].alive
        for said in words:
            found &= union(map(hands.holding, placing_sets(self.kind, said)))
        return found

    def _points(self, words: Words) -> int:
        scoring = words if all_score(self.kind, self.options) else words[:1]
        return sum(worth(self.kind, said.size) for said in scoring)

    def _stands(self, seat: int) -> list[Stand]:
        words = self.calls[seat]
        if words is None:
            return self._as_held(seat)
        if not self.in_full[seat]:
            return self._as_called(seat)
        named, points = strengths(self.kind, words), self._points(words)
        # Elder names the best in hand. Younger need name nothing that loses.
        return [
            stand._replace(
                may_score=stand.strength in named and stand.points == points,
                may_tie=stand.strength in named or not words,
            )
            for stand in self._as_held(seat)
            if seat == self.younger or stand.strength in named
        ]

    def _as_held(self, seat: int) -> list[Stand]:
        words = self.calls[seat] or ()
        having, least = self._having(seat, words), min(strengths(self.kind, words))
        stands = (Stand(*held, those & having) for held, those in self.holdings[seat].items())
        return [stand for stand in stands if stand.hands and stand.strength >= least]

    def _as_called(self, seat: int) -> list[Stand]:
        words, hands = self.calls[seat] or (), self.hands[seat]
        having, found = self._having(seat, words), defaultdict[Strength, HandSet](lambda: NO_HANDS)
        for part in placings(self.kind, words[0]) if words else [()]:
            found[strength(self.kind, part)] |= hands.holding(card_set(part)) & having
        stands = sorted(Stand(k, self._points(words), those) for k, those in found.items() if those)
        return stands[-1:] if hands.held == hands.may else stands  # the richest of that length

    # The contest.

    def _contest(self, stands: Sequence[list[Stand]]) -> Outcomes:
        # "Equal" may speak only of the length of a point, unless its pips were named.
        has_pips = any(said.pips for said in self.calls[self.elder] or ())
        if self.kind == "point" and self.answer == "uguale":
            return (has_pips and self._compare(stands, False)) or self._compare(stands, True)
        return self._compare(stands, False)

    def _compare(self, stands: Sequence[list[Stand]], by_length: bool) -> Outcomes:
        sides: dict[tuple[int | None, int], list[set[int]]] = defaultdict(lambda: [set(), set()])
        for one, elders in enumerate(stands[self.elder]):
            low, high = _allowed_by(self.answer, elders.strength)
            for other, youngers in enumerate(stands[self.younger]):
                ours, theirs = elders.strength, youngers.strength
                winner = elders if ours > theirs else youngers
                fits = ours[0] == theirs[0] if by_length else low <= theirs <= high
                if fits and (winner.may_tie if ours == theirs else winner.may_score):
                    seat = self.elder if ours > theirs else self.younger
                    those = sides[(None, 0) if ours == theirs else (seat, winner.points)]
                    those[self.elder].add(one)
                    those[self.younger].add(other)

        def hands(seat: int, indexes: set[int]) -> HandSet:
            return union(stands[seat][index].hands for index in indexes)

        return {key: (hands(0, those[0]), hands(1, those[1])) for key, those in sides.items()}

    def _with(self, seat: int, stands: list[Stand]) -> Outcomes:
        return self._contest(put((self.stands[0], self.stands[1]), seat, stands))

    def _take(self, seat: int, stands: list[Stand]) -> Outcomes:
        self.stands[seat], self.in_full[seat] = stands, False
        return self._contest(self.stands)

    # The laws.

    def _unseen_by(self, seat: int) -> CardSet:
        discards = card_set(self.account.parts[seat].discards or ())
        return WHOLE_PACK & ~(self.hands[seat].held | discards)

    def _strike_what_is_false(self, seat: int) -> None:
        kind, hands, call = self.kind, self.hands[seat], self.calls[seat] or ()
        true: Words = ()
        false: Words = ()
        for said in call:
            if can_hold(kind, (*true, said), hands.may) and self._having(seat, (*true, said)):
                true += (said,)
            else:
                false += (said,)
        if not false:
            return
        allowed = self._was_allowed(seat, call)
        self.in_full[seat] = False
        for said in false:
            if can_hold(kind, (said,), self._unseen_by(1 - seat)):
                self._fault(seat, self._for_a_miscall() if allowed else "not allowed", (said,))
            elif can_hold(kind, (*true, Said(said.size)), hands.held):
                true += (Said(said.size),)
                self._fault(seat, "misnamed", (said,))
            else:
                self._fault(seat, "impossible", (said,))
        self.calls[seat] = tuple(sorted(true, key=lambda said: -said.size))
        if allowed or self.answer == "uguale":  # the opponent now has whatever is really good
            self.answer = None
            if not any(fault.seat == 1 - seat for fault in self.faults):
                self.calls[1 - seat] = self._still_to_judge(1 - seat)

    def _still_to_judge(self, seat: int) -> Words | None:
        """A call that was made stands, but one that was given up for a false one does not."""
        if self.calls[seat] == () and seat == self.younger:
            self.in_full[seat] = True
            return None
        return self.calls[seat]

    def _was_allowed(self, seat: int, call: Words) -> bool:
        if self.answer:
            return self.answer == ("buono" if seat == self.elder else "non vale")
        named = max(strengths(self.kind, call), default=NOTHING)
        return any(held < named for held, _points in self.holdings[1 - seat])

    def _for_a_miscall(self) -> Remedy:
        too_late = self.account.played_out or len(self.account.play) > 1
        return "miscall" if too_late else "withdrawable"

    def _excuse(self) -> Outcomes:
        """No pair of hands gives these words if both told all: find who did not."""
        return self._elder_called_less() or self._younger_gave_way() or self._younger_bluffed()

    def _elder_called_less(self) -> Outcomes:
        seat, words = self.elder, self.calls[self.elder]
        if words is None or not self.in_full[seat]:
            return {}
        if any(stand.may_score for stand in self.stands[seat]):
            return {}
        if self.stands[seat] and not self._with(seat, self._as_called(seat)):
            return {}
        rivals = best_from(self.kind, self._unseen_by(seat))
        called = self._as_called(seat)
        if words and not self.stands[seat] and all(stand.strength > rivals for stand in called):
            self._fault(seat, "unbeatable", words)
            self.stands[seat] = self._as_held(seat)
            return self._contest(self.stands)
        self._fault(seat, "undercall", words)
        return self._take(seat, called)

    def _younger_gave_way(self) -> Outcomes:
        seat, elders = self.younger, [stand.strength for stand in self.stands[self.elder]]
        held = self._as_held(seat)
        if not elders or all(stand.strength < min(elders) for stand in held):
            return {}
        alive = self.hands[seat].alive
        if self.calls[seat] is not None and self._with(seat, self._as_called(seat)):
            stands = self._as_called(seat)
        elif self.answer in ("buono", "niente"):
            stands = [Stand(NOTHING, 0, alive)]
        elif self.answer == "uguale":
            stands = [Stand(each, 0, alive) for each in elders]
        else:
            return {}
        outcomes = self._take(seat, stands)
        if not self.options.sinking:
            scores = any(winner == seat for winner, _points in outcomes)
            self._fault(
                seat, "undercall" if scores or not self.answer else "conceded", self.calls[seat]
            )
            self.stops = not scores and all(stand.strength > max(elders) for stand in held)
        return outcomes

    def _younger_bluffed(self) -> Outcomes:
        """An answer of "not good" or "equal" is itself a call."""
        seat, elders = self.younger, [stand.strength for stand in self.stands[self.elder]]
        answer = self.answer

        def bears_it_out(held: Strength) -> bool:
            return held > min(elders) or (held == min(elders) and answer == "uguale")

        claims = answer in ("non vale", "uguale") and elders and self.hands[seat].held
        if not claims or any(bears_it_out(held) for held, _points in self.holdings[seat]):
            raise ClashError
        possible = bears_it_out(best_from(self.kind, self._unseen_by(self.elder)))
        self._fault(seat, self._for_a_miscall() if possible else "impossible")
        self.answer = None
        if outcomes := self._take(seat, self._as_called(seat)):
            return outcomes
        raise ClashError

    def ceiling(self, seat: int) -> Strength:
        """The best that the hand can have held, given the words."""
        if not self.in_full[seat]:
            return max(held for held, _points in self.holdings[seat])
        return self._utmost(seat, best_first=True)

    def implied(self, seat: int) -> Words:
        """The call; or without one, the least that the answer says the hand must have held."""
        if (words := self.calls[seat]) is not None or self.kind == "point":
            return words or ()
        least = self._utmost(seat, best_first=False)
        if not self.in_full[seat] or least == NOTHING:
            return ()
        return (Said(least[0], RANKS[least[1]] if least == self.ceiling(seat) else None),)

    def _utmost(self, seat: int, best_first: bool) -> Strength:
        stands = sorted(self.stands[seat], reverse=best_first)
        return next(stand.strength for stand in stands if self._with(seat, [stand]))

    def threats(self, seat: int) -> tuple[Said, ...]:
        """The least in each suit or rank with which the other would match that seat's call."""
        kind, ours, hands = self.kind, self.stands[seat][0].strength, self.hands[1 - seat]
        found = []
        for family in families(kind):
            tops = {best(kind, cards) for cards in hands.parts_held(family)}
            enough = [
                (strength(kind, top), top) for top in tops if top and hands.holding(card_set(top))
            ]
            if top := min((each for each in enough if each[0] >= ours), default=(ours, ()))[1]:
                said = said_of(kind, top)
                found.append(said if len(top) == ours[0] else replace(said, pips=None))
        return tuple(found)


def _allowed_by(answer: Answer | None, elders: Strength) -> StrengthRange:
    """What younger can have held. People also say "good" when neither has anything to call."""
    if answer is None:
        return ANY_STRENGTH
    if answer == "niente" or (answer == "buono" and elders == NOTHING):
        return NOTHING, NOTHING
    return proved_by_answer(answer, (elders, elders))
