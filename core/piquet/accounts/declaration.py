"""Judges one declaration of an account: compares the calls with the cards, and applies the laws."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from msgspec.structs import replace

from moviola.core.piquet.knowledge.call_cards import (
    best_strength,
    can_hold,
    placing_sets,
    placings,
    said_of,
    strengths,
    suits_or_ranks,
)
from moviola.core.piquet.knowledge.call_ratings import Rating, joint_rating, rating
from moviola.core.piquet.knowledge.call_strengths import (
    ANY_STRENGTH,
    StrengthRange,
    proved_by_answer,
)
from moviola.core.piquet.knowledge.card_locations import (
    CardLocations,
    ContradictionError,
    is_written_in_full,
)
from moviola.core.piquet.knowledge.card_sets import card_set
from moviola.core.piquet.knowledge.possible_hands import NO_HANDS, PossibleHands, union
from moviola.core.piquet.model.account import Said, SpokenCall
from moviola.core.piquet.model.bit_sets import CardSet, HandSet
from moviola.core.piquet.model.cards import RANKS
from moviola.core.piquet.model.declarations import (
    NOTHING,
    Answer,
    CallKind,
    Strength,
    best,
    lesser_ones_score,
    strength,
    worth,
)
from moviola.core.piquet.model.events import Remedied, Remedy
from moviola.core.piquet.model.options import Options
from moviola.core.piquet.model.state import set_for_seat

Outcomes = dict[tuple[int | None, int], tuple[HandSet, HandSet]]
"""For each result (the seat that scores, and its points), each seat's hands that give it."""


class Candidate(NamedTuple):
    """A strength that a player may have in the declaration, with the hands that give it."""

    strength: Strength
    points: int
    hands: HandSet
    may_score: bool = True  # False if it would score something other than what was called
    may_tie: bool = True


def _group_by_rating(
    kind: CallKind, lesser_score: bool, hands: PossibleHands
) -> dict[Rating, HandSet]:
    return hands.group_by(
        suits_or_ranks(kind),
        lambda _family, cards: rating(kind, lesser_score, cards),
        partial(joint_rating, lesser_score),
    )


@lru_cache(maxsize=64)
def _unlisted_by_rating(
    kind: CallKind, lesser_score: bool, held: CardSet, may: CardSet, size: int
) -> dict[Rating, HandSet]:
    return _group_by_rating(kind, lesser_score, PossibleHands(held, may, size))


def _hands_by_rating(
    kind: CallKind, lesser_score: bool, hands: PossibleHands
) -> dict[Rating, HandSet]:
    """Unlisted hands are slow to group, so they are cached. Calls never narrow those."""
    if hands.is_listed:
        return _group_by_rating(kind, lesser_score, hands)
    return _unlisted_by_rating(kind, lesser_score, hands.held, hands.may, hands.size)


class Declaration:
    """The possible `outcomes` of the point, the sequences or the sets, and the `faults` in them.

    Creating one narrows `hands` to those that fit it. `shown` is a set that elder did not call, but
    that elder's other calls prove.
    """

    def __init__(
        self,
        kind: CallKind,
        locations: CardLocations,
        options: Options,
        hands: Sequence[PossibleHands],
        shown: Said | None = None,
    ):
        self.kind, self.locations, self.options, self.hands = kind, locations, options, hands
        self.account = account = locations.account
        self.elder, self.younger = account.elder, account.dealer
        # false combinations are removed below
        self.calls = [part.calls.get(kind) for part in account.parts]
        self.answer: Answer | None = account.answers.get(kind)
        self.faults: list[Remedied] = []
        # Whether younger conceded with better cards, which still stop a pique or repique.
        self.stops_pique = False
        self.by_rating = [
            _hands_by_rating(kind, lesser_ones_score(kind, options), each) for each in hands
        ]
        # With sinking, a half-remembered deal says nothing about a call that it leaves out.
        self.may_have_sunk = options.sinking and not is_written_in_full(account)
        self.in_full = [
            not (self.may_have_sunk if call is None else options.sinking) for call in self.calls
        ]
        for seat in (self.elder, self.younger):
            self._remove_false_calls(seat)
        self.candidates = [self._candidates(seat) for seat in (0, 1)]
        self.barred = NOTHING  # younger scores no set up to this strength
        if shown:
            self._bar_lesser_sets(shown)
        self.outcomes = self._contest(self.candidates) or self._find_the_fault()
        for seat in (0, 1):
            hands[seat].remaining = union(those[seat] for those in self.outcomes.values())

    def _fault(self, seat: int, remedy: Remedy, words: SpokenCall | None = None) -> None:
        omitted = remedy in ("undercall", "unbeatable", "implied", "conceded")
        rule = "piquet.omission" if omitted else "piquet.miscall"
        waived = remedy == "miscall" and self.account.waived
        self.faults.append(Remedied(rule, seat, remedy, self.kind, words or (), waived=waived))

    # Each player's candidates.

    def _hands_with(self, seat: int, words: SpokenCall) -> HandSet:
        hands, found = self.hands[seat], self.hands[seat].remaining
        for said in words:
            found &= union(map(hands.with_cards, placing_sets(self.kind, said)))
        return found

    def _points(self, words: SpokenCall) -> int:
        scoring = words if lesser_ones_score(self.kind, self.options) else words[:1]
        return sum(worth(self.kind, said.size) for said in scoring)

    def _candidates(self, seat: int) -> list[Candidate]:
        words = self.calls[seat]
        if words is None:
            return self._as_held(seat) if self.in_full[seat] else self._as_sunk(seat)
        if not self.in_full[seat]:
            return self._as_called(seat)
        named, points = strengths(self.kind, words), self._points(words)
        # Elder must name the best combination in hand. Younger need not name one that loses.
        return [
            candidate._replace(
                may_score=candidate.strength in named and candidate.points == points,
                may_tie=candidate.strength in named or not words,
            )
            for candidate in self._as_held(seat)
            if seat == self.younger or candidate.strength in named
        ]

    def _as_held(self, seat: int) -> list[Candidate]:
        """The candidates if the player's best combination counts, whatever was called."""
        words = self.calls[seat] or ()
        having, least = self._hands_with(seat, words), min(strengths(self.kind, words))
        candidates = (
            Candidate(*held, those & having) for held, those in self.by_rating[seat].items()
        )
        return [
            candidate for candidate in candidates if candidate.hands and candidate.strength >= least
        ]

    def _as_sunk(self, seat: int) -> list[Candidate]:
        """The candidates if the player may have called anything up to what was held."""
        most = max((points for _held, points in self.by_rating[seat]), default=0)
        calls = self.hands[seat].group_by_call(self.kind, self.options)
        return [Candidate(*call, those) for call, those in calls.items() if call[1] <= most]

    def _as_called(self, seat: int) -> list[Candidate]:
        """The candidates if only what was called counts."""
        words, hands = self.calls[seat] or (), self.hands[seat]
        having = self._hands_with(seat, words)
        found = defaultdict[Strength, HandSet](lambda: NO_HANDS)
        for part in placings(self.kind, words[0]) if words else [()]:
            found[strength(self.kind, part)] |= hands.with_cards(card_set(part)) & having
        candidates = sorted(
            Candidate(k, self._points(words), those) for k, those in found.items() if those
        )
        # A fully known hand is taken to have called its strongest combination of that length.
        is_known = hands.held == hands.may and not self.may_have_sunk
        return candidates[-1:] if is_known else candidates

    # Comparing the two players.

    def _contest(self, candidates: Sequence[list[Candidate]]) -> Outcomes:
        # "Equal" may refer only to the length of a point, unless its pips were called.
        has_pips = any(said.pips for said in self.calls[self.elder] or ())
        if self.kind == "point" and self.answer == "uguale":
            return (has_pips and self._compare(candidates, False)) or self._compare(
                candidates, True
            )
        return self._compare(candidates, False)

    def _compare(self, candidates: Sequence[list[Candidate]], by_length: bool) -> Outcomes:
        sides: dict[tuple[int | None, int], list[set[int]]] = defaultdict(lambda: [set(), set()])
        for one, elders in enumerate(candidates[self.elder]):
            low, high = _allowed_by(self.answer, elders.strength)
            for other, youngers in enumerate(candidates[self.younger]):
                ours, theirs = elders.strength, youngers.strength
                winner = elders if ours > theirs else youngers
                fits = ours[0] == theirs[0] if by_length else low <= theirs <= high
                if fits and (winner.may_tie if ours == theirs else winner.may_score):
                    seat = self.elder if ours > theirs else self.younger
                    nobody = ours == theirs or ours < theirs <= self.barred
                    those = sides[(None, 0) if nobody else (seat, winner.points)]
                    those[self.elder].add(one)
                    those[self.younger].add(other)

        def hands(seat: int, indexes: set[int]) -> HandSet:
            return union(candidates[seat][index].hands for index in indexes)

        return {key: (hands(0, those[0]), hands(1, those[1])) for key, those in sides.items()}

    def _contest_with(self, seat: int, candidates: list[Candidate]) -> Outcomes:
        """The outcomes if that seat had these candidates instead."""
        return self._contest(
            set_for_seat((self.candidates[0], self.candidates[1]), seat, candidates)
        )

    def _adopt(self, seat: int, candidates: list[Candidate]) -> Outcomes:
        """Replace that seat's candidates, and return the new outcomes."""
        self.candidates[seat], self.in_full[seat] = candidates, False
        return self._contest(self.candidates)

    # False and incomplete calls.

    def _remove_false_calls(self, seat: int) -> None:
        kind, hands, call = self.kind, self.hands[seat], self.calls[seat] or ()
        true: SpokenCall = ()
        false: SpokenCall = ()
        for said in call:
            if can_hold(kind, (*true, said), hands.may) and self._hands_with(seat, (*true, said)):
                true += (said,)
            else:
                false += (said,)
        if not false:
            return
        allowed = self._was_allowed(seat, call)
        self.in_full[seat] = False
        for said in false:
            if can_hold(kind, (said,), self.locations.unseen_by(1 - seat)):
                self._fault(seat, self._miscall_remedy() if allowed else "not allowed", (said,))
            elif can_hold(kind, (*true, Said(said.size)), hands.held):
                true += (Said(said.size),)
                self._fault(seat, "misnamed", (said,))
            else:
                self._fault(seat, "impossible", (said,))
        self.calls[seat] = tuple(sorted(true, key=lambda said: -said.size))
        if allowed or self.answer == "uguale":  # the answer is void, and the cards decide
            self.answer = None
            if not any(fault.seat == 1 - seat for fault in self.faults):
                self.calls[1 - seat] = self._call_left_standing(1 - seat)

    def _call_left_standing(self, seat: int) -> SpokenCall | None:
        """The seat's call once the opponent's proved false. Younger's "nothing" no longer binds."""
        if self.calls[seat] is None or (self.calls[seat] == () and seat == self.younger):
            self.in_full[seat] = True
            return None
        return self.calls[seat]

    def _was_allowed(self, seat: int, call: SpokenCall) -> bool:
        """Whether the opponent accepted the call as good or, with no answer, may have."""
        if self.answer:
            return self.answer == ("buono" if seat == self.elder else "non vale")
        named = max(strengths(self.kind, call), default=NOTHING)
        return any(held < named for held, _points in self.by_rating[1 - seat])

    def _miscall_remedy(self) -> Remedy:
        too_late = self.account.played_out or len(self.account.play) > 1
        return "miscall" if too_late else "withdrawable"

    def _find_the_fault(self) -> Outcomes:
        """No two hands fit the calls if both were true and complete, so find whose was not."""
        return (
            self._elder_called_less()
            or self._younger_conceded()
            or self._either_sank()
            or self._younger_bluffed()
        )

    def _bar_lesser_sets(self, shown: Said) -> None:
        (self.barred,) = strengths(self.kind, (shown,))
        is_barred = self.answer in (None, "non vale") and any(
            each.may_score and NOTHING < each.strength <= self.barred
            for each in self.candidates[self.younger]
        )
        if is_barred:
            self._fault(self.elder, "implied", (shown,))
        elif not self.options.sinking:
            self._fault(self.elder, "undercall")
        self._adopt(self.elder, self._as_called(self.elder))

    def _either_sank(self) -> Outcomes:
        """In a deal that is written in full, try weaker calls before blaming anyone."""
        if not self.options.sinking or self.may_have_sunk:
            return {}
        before = self.in_full, self.candidates
        self.may_have_sunk, self.in_full = True, [False, False]
        self.candidates = [self._candidates(seat) for seat in (0, 1)]
        if not (outcomes := self._contest(self.candidates)):
            self.may_have_sunk, (self.in_full, self.candidates) = False, before
        return outcomes

    def _elder_called_less(self) -> Outcomes:
        seat, words = self.elder, self.calls[self.elder]
        if words is None or not self.in_full[seat]:
            return {}
        if any(candidate.may_score for candidate in self.candidates[seat]):
            return {}
        if self.candidates[seat] and not self._contest_with(seat, self._as_called(seat)):
            return {}
        rivals = best_strength(self.kind, self.locations.unseen_by(seat))
        called = self._as_called(seat)
        if (
            words
            and not self.candidates[seat]
            and all(candidate.strength > rivals for candidate in called)
        ):
            self._fault(seat, "unbeatable", words)
            self.candidates[seat] = self._as_held(seat)
            return self._contest(self.candidates)
        self._fault(seat, "undercall", words)
        return self._adopt(seat, called)

    def _younger_conceded(self) -> Outcomes:
        seat = self.younger
        elders = [candidate.strength for candidate in self.candidates[self.elder]]
        held = self._as_held(seat)
        if not elders or all(candidate.strength < min(elders) for candidate in held):
            return {}
        remaining = self.hands[seat].remaining
        if self.calls[seat] is not None and self._contest_with(seat, self._as_called(seat)):
            candidates = self._as_called(seat)
        elif self.answer in ("buono", "niente"):
            candidates = [Candidate(NOTHING, 0, remaining)]
        elif self.answer == "uguale":
            candidates = [Candidate(each, 0, remaining) for each in elders]
        else:
            return {}
        outcomes = self._adopt(seat, candidates)
        if not self.options.sinking:
            scores = any(winner == seat for winner, _points in outcomes)
            self._fault(
                seat, "undercall" if scores or not self.answer else "conceded", self.calls[seat]
            )
            self.stops_pique = not scores and all(
                candidate.strength > max(elders) for candidate in held
            )
        return outcomes

    def _younger_bluffed(self) -> Outcomes:
        """An answer of "not good" or "equal" is itself a call."""
        seat = self.younger
        elders = [candidate.strength for candidate in self.candidates[self.elder]]
        answer = self.answer

        def supports_answer(held: Strength) -> bool:
            return held > min(elders) or (held == min(elders) and answer == "uguale")

        claims = answer in ("non vale", "uguale") and elders and self.hands[seat].held
        if not claims or any(supports_answer(held) for held, _points in self.by_rating[seat]):
            raise ContradictionError
        possible = supports_answer(best_strength(self.kind, self.locations.unseen_by(self.elder)))
        self._fault(seat, self._miscall_remedy() if possible else "impossible")
        self.answer = None
        if self.calls[self.elder] is None:  # elder scores whatever is really good
            self.in_full[self.elder] = True
            self.candidates[self.elder] = self._as_held(self.elder)
        if outcomes := self._adopt(seat, self._as_called(seat)):
            return outcomes
        raise ContradictionError

    def fits_in_full(self, seat: int) -> bool:
        """Whether the seat called all that it held or, if its call is forgotten, may have."""
        if self.may_have_sunk and self.calls[seat] is None:
            return bool(self._contest_with(seat, self._as_held(seat)))
        return self.in_full[seat]

    def ceiling(self, seat: int) -> Strength:
        """The greatest strength that the seat can have held, given what was said."""
        if not self.in_full[seat]:
            return max(held for held, _points in self.by_rating[seat])
        return self._extreme_strength(seat, best_first=True)

    def implied(self, seat: int) -> SpokenCall:
        """The seat's call or, if none is on record, the least that the answer proves it held."""
        if (words := self.calls[seat]) is not None or self.kind == "point":
            return words or ()
        least = self._extreme_strength(seat, best_first=False) if self.in_full[seat] else NOTHING
        if least == NOTHING:
            return ()
        return (Said(least[0], RANKS[least[1]] if least == self.ceiling(seat) else None),)

    def _extreme_strength(self, seat: int, best_first: bool) -> Strength:
        """The greatest or the least strength of that seat's that some outcome allows."""
        candidates = sorted(self.candidates[seat], reverse=best_first)
        return next(
            candidate.strength for candidate in candidates if self._contest_with(seat, [candidate])
        )

    def threats(self, seat: int) -> tuple[Said, ...]:
        """In each suit or rank, the least that the opponent needs to match that seat's call."""
        kind, ours, hands = self.kind, self.candidates[seat][0].strength, self.hands[1 - seat]
        found = []
        for family in suits_or_ranks(kind):
            tops = {best(kind, cards) for cards in hands.parts_held(family)}
            enough = [
                (strength(kind, top), top)
                for top in tops
                if top and hands.with_cards(card_set(top))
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
