"""Every count that a half-remembered deal can have come to, in the order of reckoning."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from moviola.core.piquet.accounts.declaration import Outcomes
from moviola.core.piquet.knowledge.card_locations import Way
from moviola.core.piquet.knowledge.possible_hands import NO_HANDS
from moviola.core.piquet.model.bit_sets import HandSet, ScoreSet
from moviola.core.piquet.model.events import TricksCounted
from moviola.core.piquet.model.state import State, put
from moviola.core.piquet.rules.scoring import (
    JUMP_AT,
    PIQUE,
    REPIQUE,
    is_repique,
    may_pique,
    the_cards,
)

K = TypeVar("K")

MOST_APART = 300  # prospects; beyond that, those alike are merged

_NEVER = 1 << 10  # more than a deal can score
_ZERO = ScoreSet(1)  # the set of counts that holds only 0


class Prospect(NamedTuple):
    """A count is a set of numbers, as bits: one number, until prospects are merged."""

    counts: tuple[ScoreSet, ScoreSet]
    due: int  # whose lead it is
    won: int = 0  # seat 0's tricks
    jumps: frozenset[tuple[str, int]] = frozenset()
    fated: int | None = None  # to win the last trick on record


def _exactly(points: int) -> ScoreSet:
    return _ZERO << points


def _at_least(counts: ScoreSet, points: int) -> ScoreSet:
    return counts >> points << points


def _least(counts: ScoreSet) -> int:
    bits = int(counts)
    return (bits & -bits).bit_length() - 1


def _most(counts: ScoreSet) -> int:
    return counts.bit_length() - 1


class Prospects:
    def __init__(
        self, state: State, silenced: Iterable[int], hands: tuple[HandSet, HandSet]
    ) -> None:
        """`state` has the deal's carte blanche in it, which even a silenced player keeps."""
        self.options, deal = state.options, state.deal
        self.kept = {seat: deal.points[seat] for seat in silenced}
        self.stopped: set[int] = set()  # those whose jump is stopped by what did not score
        self._merged = False
        self._may_win, self._must_win = [_NEVER, _NEVER], [_NEVER, _NEVER]
        for seat in (0, 1):
            if self.options.target and seat not in self.kept:
                need = self.options.target - state.scores[seat] + deal.points[seat]
                self._must_win[seat] = min(need, _NEVER)
                self._may_win[seat] = min(max(need - state.slack[seat], 1), _NEVER)
        self.ended: set[tuple[Prospect, int]] = set()  # with who won the game
        start = Prospect((_exactly(deal.points[0]), _exactly(deal.points[1])), deal.elder)
        self.going = {going for first in self._stop(start, 0) for going in self._stop(first, 1)}
        self._hands = dict.fromkeys(self.going, hands)  # during the declarations

    def _stop(self, prospect: Prospect, seat: int) -> list[Prospect]:
        """Set aside what wins the game, and return what goes on."""
        counts = prospect.counts[seat]
        if not (winning := _at_least(counts, self._may_win[seat])):
            return [prospect]
        self.ended.add((prospect._replace(counts=put(prospect.counts, seat, winning)), seat))
        short = counts ^ _at_least(counts, self._must_win[seat])
        return [prospect._replace(counts=put(prospect.counts, seat, short))] if short else []

    def _against(self, prospect: Prospect, seat: int) -> int:
        return int(prospect.counts[1 - seat] != _ZERO or seat in self.stopped)

    def declare(self, outcomes: Outcomes, is_last: bool) -> None:
        scored: dict[tuple[Prospect, int | None], tuple[HandSet, HandSet]] = {}
        for prospect, hands in self._hands.items():
            for (seat, points), those in outcomes.items():
                if (first := hands[0] & those[0]) and (second := hands[1] & those[1]):
                    _gather(scored, (_plus(prospect, seat or 0, points), seat), first, second)
        self._hands = {}
        for (prospect, seat), hands in scored.items():
            for after in self._declared(prospect, seat, is_last):
                _gather(self._hands, after, *hands)
        self.going = set(self._hands)

    def _declared(self, prospect: Prospect, seat: int | None, is_last: bool) -> list[Prospect]:
        ahead = int(prospect.counts[1] > prospect.counts[0])
        own, against = _most(prospect.counts[ahead]), self._against(prospect, ahead)
        if not prospect.jumps and is_repique(self.options, own, against, True):
            jumped = _plus(prospect, ahead, REPIQUE, "piquet.repique")
            if is_repique(self.options, own, against, is_last or own >= self._must_win[ahead]):
                return self._stop(jumped, ahead)
            if own >= self._may_win[ahead]:
                self.ended.add((jumped, ahead))
            return [prospect]
        return [prospect] if seat is None else self._stop(prospect, seat)

    def take_up_the_play(self, ends: dict[int | None, list[HandSet]]) -> None:
        self.going = {
            prospect._replace(fated=winner)
            for prospect, hands in self._hands.items()
            for winner, those in ends.items()
            if hands[0] & those[0] and hands[1] & those[1]
        }
        self._merge()

    def _point(self, prospect: Prospect, seat: int) -> Iterator[Prospect]:
        counts, at = prospect.counts[seat] << 1, _ZERO << JUMP_AT
        if counts & at and may_pique(self.options, self._against(prospect, seat)):
            level = prospect._replace(counts=put(prospect.counts, seat, at))
            yield from self._stop(_plus(level, seat, PIQUE, "piquet.pique"), seat)
            counts ^= at
        if counts:
            yield from self._stop(Prospect(put(prospect.counts, seat, counts), *prospect[1:]), seat)

    def point(self, seat: int | None = None) -> None:
        """One that is made in play: by that seat, or by whoever is to lead."""
        self.going = {
            after
            for prospect in self.going
            for after in self._point(prospect, prospect.due if seat is None else seat)
        }

    def trick(self, ways: set[Way], scorers: Callable[[Way], list[int]], is_fated: bool) -> None:
        """Each way that the trick can have gone, with the points that it brings."""
        going = set()
        for way in ways:
            start, (due, won) = way[:2], way.after
            found = [
                Prospect(each.counts, due, won, each.jumps, None if is_fated else each.fated)
                for each in self.going
                if each[1:3] == start and (each.fated == due or not is_fated)
            ]
            for seat in scorers(way):
                found = [after for prospect in found for after in self._point(prospect, seat)]
            going.update(found)
        self.going = going
        self._merge()

    def count_the_cards(self, tricks: int) -> set[TricksCounted]:
        before, self.going, awards = self.going, set(), set()
        for prospect in before:
            awards.add(award := the_cards((prospect.won, tricks - prospect.won)))
            seat = award.seat or 0
            self.going.update(self._stop(_plus(prospect, seat, award.points), seat))
        return awards

    def _merge(self) -> None:
        """This forgets which count went with which, but not who can still be piqued."""
        self._merged = self._merged or len(self.going) > MOST_APART
        if not self._merged:
            return
        alike: dict[object, Prospect] = {}
        for each in self.going:
            key = each[1:], each.counts[0] == _ZERO, each.counts[1] == _ZERO
            first, second = alike.get(key, each).counts
            alike[key] = each._replace(counts=(first | each.counts[0], second | each.counts[1]))
        self.going = set(alike.values())

    @property
    def everything(self) -> list[Prospect]:
        return [*self.going, *(prospect for prospect, _winner in self.ended)]

    def span(self, seat: int) -> tuple[int, int]:
        """As counted at the table, before any penalty."""
        counts = [prospect.counts[seat] for prospect in self.everything]
        return min(map(_least, counts)), max(map(_most, counts))

    def margin(self) -> tuple[int, int]:
        """The least and the most by which seat 0 wins the deal, after any penalty."""
        pairs = [
            [
                _exactly(self.kept[seat]) if seat in self.kept else each.counts[seat]
                for seat in (0, 1)
            ]
            for each in self.everything
        ]
        return (
            min(_least(first) - _most(second) for first, second in pairs),
            max(_most(first) - _least(second) for first, second in pairs),
        )


def _gather(
    found: dict[K, tuple[HandSet, HandSet]], key: K, first: HandSet, second: HandSet
) -> None:
    so_far = found.get(key, (NO_HANDS, NO_HANDS))
    found[key] = so_far[0] | first, so_far[1] | second


def _plus(prospect: Prospect, seat: int, points: int, jump: str = "") -> Prospect:
    first, second = prospect.counts
    counts = (first, second << points) if seat else (first << points, second)
    jumps = prospect.jumps | {(jump, seat)} if jump else prospect.jumps
    return Prospect(counts, prospect.due, prospect.won, jumps, prospect.fated)
