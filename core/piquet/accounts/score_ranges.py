"""Follows every score that a half-remembered deal can reach, in the order that points count."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple, TypeVar

from moviola.core.piquet.accounts.declaration import Outcomes
from moviola.core.piquet.knowledge.card_locations import TrickOutcome
from moviola.core.piquet.knowledge.possible_hands import NO_HANDS
from moviola.core.piquet.model.bit_sets import HandSet, ScoreSet
from moviola.core.piquet.model.events import TricksCounted
from moviola.core.piquet.model.state import State, set_for_seat
from moviola.core.piquet.rules.scoring import (
    PIQUE,
    PIQUE_THRESHOLD,
    REPIQUE,
    is_repique,
    may_pique,
    tricks_award,
)

K = TypeVar("K")

_MOST_SCENARIOS = 300  # beyond this, similar scenarios are merged

_NEVER = 1 << 10  # more than a deal can score
_ZERO = ScoreSet(1)  # the set whose only score is 0


class Fact(NamedTuple):
    """Who scored under a rule, and how much. `points` is 0 if the amount is not told apart."""

    rule: str
    seat: int | None
    points: int = 0


class Scenario(NamedTuple):
    """One way that the deal may have gone so far. Each count has one score, until merging."""

    counts: tuple[ScoreSet, ScoreSet]
    due: int  # the seat that is to lead
    won: int = 0  # seat 0's tricks
    jumps: frozenset[tuple[str, int]] = frozenset()
    last_winner: int | None = None  # who must win the last trick on record
    facts: frozenset[Fact] = frozenset()

    @property
    def points(self) -> tuple[int, int]:
        """Both scores, before any merging."""
        return _most(self.counts[0]), _most(self.counts[1])


def _exactly(points: int) -> ScoreSet:
    return _ZERO << points


def _at_least(counts: ScoreSet, points: int) -> ScoreSet:
    return counts >> points << points


def _least(counts: ScoreSet) -> int:
    bits = int(counts)
    return (bits & -bits).bit_length() - 1


def _most(counts: ScoreSet) -> int:
    return counts.bit_length() - 1


class ScoreRanges:
    def __init__(
        self, state: State, penalized: Iterable[int], hands: tuple[HandSet, HandSet]
    ) -> None:
        """`state` already has any carte blanche, which even a penalized player keeps."""
        self.options, deal = state.options, state.deal
        self.kept = {seat: deal.points[seat] for seat in penalized}
        # seats whose pique or repique is stopped by cards that did not score
        self.stopped: set[int] = set()
        self._merged = False
        self.may_win, self.must_win = [_NEVER, _NEVER], [_NEVER, _NEVER]
        for seat in (0, 1):
            if self.options.target and seat not in self.kept:
                need = self.options.target - state.scores[seat] + deal.points[seat]
                self.must_win[seat] = min(need, _NEVER)
                self.may_win[seat] = min(max(need - state.slack[seat], 1), _NEVER)
        # scenarios that end the game, with the winner
        self.ended: set[tuple[Scenario, int]] = set()
        start = Scenario((_exactly(deal.points[0]), _exactly(deal.points[1])), deal.elder)
        self.ongoing = {
            ongoing
            for first in self._set_aside_wins(start, 0)
            for ongoing in self._set_aside_wins(first, 1)
        }
        # the hands that allow each scenario, until the play begins
        self._hands = dict.fromkeys(self.ongoing, hands)

    def _set_aside_wins(self, scenario: Scenario, seat: int) -> list[Scenario]:
        """Move the scores that win the game to `ended`, and return the part that plays on."""
        counts = scenario.counts[seat]
        if not (winning := _at_least(counts, self.may_win[seat])):
            return [scenario]
        self.ended.add(
            (scenario._replace(counts=set_for_seat(scenario.counts, seat, winning)), seat)
        )
        short = counts ^ _at_least(counts, self.must_win[seat])
        return (
            [scenario._replace(counts=set_for_seat(scenario.counts, seat, short))] if short else []
        )

    def _is_opposed(self, scenario: Scenario, seat: int) -> int:
        """1 if the opponent has something that stops this seat's pique or repique, otherwise 0."""
        return int(scenario.counts[1 - seat] != _ZERO or seat in self.stopped)

    def declare(
        self,
        outcomes: Outcomes,
        is_last: bool,
        facts: Mapping[tuple[int | None, int], Fact] | None = None,
    ) -> None:
        """`facts` labels each outcome, so that scenarios stay apart even if their scores agree."""
        scored: dict[tuple[Scenario, int | None], tuple[HandSet, HandSet]] = {}
        for scenario, hands in self._hands.items():
            for (seat, points), those in outcomes.items():
                if (first := hands[0] & those[0]) and (second := hands[1] & those[1]):
                    after = _with_points(scenario, seat or 0, points)
                    if facts:
                        after = after._replace(facts=after.facts | {facts[seat, points]})
                    _add_hands(scored, (after, seat), first, second)
        self._hands = {}
        for (scenario, seat), hands in scored.items():
            for after in self._declared(scenario, seat, is_last):
                _add_hands(self._hands, after, *hands)
        self.ongoing = set(self._hands)

    def _declared(self, scenario: Scenario, seat: int | None, is_last: bool) -> list[Scenario]:
        ahead = int(scenario.counts[1] > scenario.counts[0])
        own, against = _most(scenario.counts[ahead]), self._is_opposed(scenario, ahead)
        if not scenario.jumps and is_repique(self.options, own, against, True):
            jumped = _with_points(scenario, ahead, REPIQUE, "piquet.repique")
            if is_repique(self.options, own, against, is_last or own >= self.must_win[ahead]):
                return self._set_aside_wins(jumped, ahead)
            if own >= self.may_win[ahead]:
                self.ended.add((jumped, ahead))
            return [scenario]
        return [scenario] if seat is None else self._set_aside_wins(scenario, seat)

    def ready_to_play(self, by_last_winner: dict[int | None, list[HandSet]]) -> set[Scenario]:
        return {
            scenario._replace(last_winner=winner)
            for scenario, hands in self._hands.items()
            for winner, those in by_last_winner.items()
            if hands[0] & those[0] and hands[1] & those[1]
        }

    def begin_play(self, by_last_winner: dict[int | None, list[HandSet]]) -> None:
        self.ongoing = self.ready_to_play(by_last_winner)
        self._merge()

    def _point(self, scenario: Scenario, seat: int) -> Iterator[Scenario]:
        counts, at = scenario.counts[seat] << 1, _ZERO << PIQUE_THRESHOLD
        if counts & at and may_pique(self.options, self._is_opposed(scenario, seat)):
            level = scenario._replace(counts=set_for_seat(scenario.counts, seat, at))
            yield from self._set_aside_wins(_with_points(level, seat, PIQUE, "piquet.pique"), seat)
            counts ^= at
        if counts:
            yield from self._set_aside_wins(
                Scenario(set_for_seat(scenario.counts, seat, counts), *scenario[1:]), seat
            )

    def point(self, seat: int | None = None) -> None:
        """Add a point in play for that seat or, by default, for whoever is to lead."""
        self.ongoing = {
            after
            for scenario in self.ongoing
            for after in self._point(scenario, scenario.due if seat is None else seat)
        }

    def trick(
        self,
        trick_outcomes: set[TrickOutcome],
        scorers: Callable[[TrickOutcome], list[int]],
        is_last_recorded: bool,
    ) -> None:
        """Continue each scenario with each outcome that fits. `scorers` gives a seat per point."""
        ongoing = set()
        for outcome in trick_outcomes:
            start, (due, won) = outcome[:2], outcome.after
            found = [
                Scenario(
                    each.counts,
                    due,
                    won,
                    each.jumps,
                    None if is_last_recorded else each.last_winner,
                )
                for each in self.ongoing
                if each[1:3] == start and (each.last_winner == due or not is_last_recorded)
            ]
            for seat in scorers(outcome):
                found = [after for scenario in found for after in self._point(scenario, seat)]
            ongoing.update(found)
        self.ongoing = ongoing
        self._merge()

    def count_the_cards(self, tricks: int) -> set[TricksCounted]:
        before, self.ongoing, awards = self.ongoing, set(), set()
        for scenario in before:
            awards.add(award := tricks_award((scenario.won, tricks - scenario.won)))
            seat = award.seat or 0
            self.ongoing.update(
                self._set_aside_wins(_with_points(scenario, seat, award.points), seat)
            )
        return awards

    def _merge(self) -> None:
        """Merge scenarios if there are too many.

        This loses which score of one player went with which of the other's. A score of 0 is kept
        apart, because it decides whether a pique is possible.
        """
        self._merged = self._merged or len(self.ongoing) > _MOST_SCENARIOS
        if not self._merged:
            return
        alike: dict[object, Scenario] = {}
        for each in self.ongoing:
            key = each[1:], each.counts[0] == _ZERO, each.counts[1] == _ZERO
            first, second = alike.get(key, each).counts
            alike[key] = each._replace(counts=(first | each.counts[0], second | each.counts[1]))
        self.ongoing = set(alike.values())

    @property
    def scenarios(self) -> list[Scenario]:
        return [*self.ongoing, *(scenario for scenario, _winner in self.ended)]

    def span(self, seat: int) -> tuple[int, int]:
        """The least and the most that the seat counted, before any penalty."""
        counts = [scenario.counts[seat] for scenario in self.scenarios]
        return min(map(_least, counts)), max(map(_most, counts))

    def margin(self) -> tuple[int, int]:
        """The least and the most by which seat 0 wins the deal, after any penalty."""
        pairs = [
            [
                _exactly(self.kept[seat]) if seat in self.kept else each.counts[seat]
                for seat in (0, 1)
            ]
            for each in self.scenarios
        ]
        return (
            min(_least(first) - _most(second) for first, second in pairs),
            max(_most(first) - _least(second) for first, second in pairs),
        )


def _add_hands(
    found: dict[K, tuple[HandSet, HandSet]], key: K, first: HandSet, second: HandSet
) -> None:
    so_far = found.get(key, (NO_HANDS, NO_HANDS))
    found[key] = so_far[0] | first, so_far[1] | second


def _with_points(scenario: Scenario, seat: int, points: int, jump: str = "") -> Scenario:
    first, second = scenario.counts
    counts = (first, second << points) if seat else (first << points, second)
    jumps = scenario.jumps | {(jump, seat)} if jump else scenario.jumps
    return Scenario(counts, scenario.due, scenario.won, jumps, *scenario[4:])
