"""Finds the pairs of scores that a half-remembered deal can have had, and what each depends on.

`ScoreRanges` gives the declarations. In the play it keeps only each player's own range, and the
events in saved files depend on that, so here the play is followed again with the scores in pairs.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from moviola.core.piquet.accounts.declaration import Declaration, Outcomes
from moviola.core.piquet.accounts.reconstruction import Reconstruction
from moviola.core.piquet.accounts.score_pairs import ScorePairs
from moviola.core.piquet.accounts.score_ranges import Fact, Scenario, ScoreRanges
from moviola.core.piquet.knowledge.card_locations import ContradictionError
from moviola.core.piquet.knowledge.possible_hands import last_recorded_trick
from moviola.core.piquet.model.declarations import Answer, call_kinds
from moviola.core.piquet.model.state import State
from moviola.core.piquet.rules.scoring import (
    PIQUE,
    PIQUE_THRESHOLD,
    may_pique,
    trick_points,
    tricks_award,
)

_FEW = 3  # so many amounts for one declaration are still worth telling apart

Facts = frozenset[Fact]
Results = dict[Facts, ScorePairs]


class _Position(NamedTuple):
    facts: Facts
    due: int  # the seat that is to lead
    won: int  # seat 0's tricks
    last_winner: int | None  # who must win the last trick on record


def possible_results(
    state: State, reconstruction: Reconstruction, penalized: Iterable[int], with_facts: bool
) -> Results:
    """`state` is just before the calls. It is much quicker not to tell the declarations apart."""
    first, second = (hands.remaining for hands in reconstruction.hands)
    ranges = ScoreRanges(state, penalized, (first, second))
    for declaration in reconstruction.declarations:
        if declaration.stops_pique:
            ranges.stopped.add(state.deal.elder)
        winners = _possible_winners(declaration)
        outcomes = {
            outcome: those
            for outcome, those in declaration.outcomes.items()
            if outcome[0] in winners and those[0] & first and those[1] & second
        }
        facts = _facts(f"piquet.{declaration.kind}", outcomes) if with_facts else {}
        ranges.declare(outcomes, declaration.kind == call_kinds(state.options)[-1], facts)
    results = _Play(ranges, reconstruction).run()
    for seat, points in ranges.kept.items():
        results = {facts: pairs.with_score(seat, points) for facts, pairs in results.items()}
    return results


def _possible_winners(declaration: Declaration) -> set[int | None]:
    """Who can have scored, if the answer to a sequence or a set is forgotten.

    A declaration compares each hand's candidates alone, and so lets both hold three aces. Here each
    answer is tried against all the calls together.
    """
    account, kind, options = declaration.account, declaration.kind, declaration.options
    winners = {seat for seat, _points in declaration.outcomes}
    is_open = len(winners) > 1 and kind != "point" and declaration.answer is None
    if not (is_open and declaration.calls[account.elder]) or account.irregular or options.sinking:
        return winners
    answers: dict[int | None, Answer] = {account.dealer: "non vale", None: "uguale"}
    for winner in winners & answers.keys():
        answered = replace(account, answers=account.answers | {kind: answers[winner]})
        try:
            Reconstruction(answered, options, only_spoken=True)
        except ContradictionError:
            winners.remove(winner)
    return winners


def _facts(rule: str, outcomes: Outcomes) -> dict[tuple[int | None, int], Fact]:
    """What tells a declaration's outcomes apart: who scored or, if that is known, how much."""
    by_points = len({seat for seat, _points in outcomes}) == 1 and len(outcomes) <= _FEW
    return {(seat, points): Fact(rule, seat, points * by_points) for seat, points in outcomes}


class _Play:
    def __init__(self, ranges: ScoreRanges, reconstruction: Reconstruction) -> None:
        self.ranges, self.options = ranges, ranges.options
        self.locations = reconstruction.locations
        self.finished = defaultdict[Facts, ScorePairs](ScorePairs)
        self.ongoing = defaultdict[_Position, ScorePairs](ScorePairs)
        for scenario, _winner in ranges.ended:
            self.finished[_facts_of(scenario)] |= ScorePairs.only(*scenario.points)
        for scenario in ranges.ready_to_play(reconstruction.by_last_winner):
            position = _Position(_facts_of(scenario), scenario.due, 0, scenario.last_winner)
            self.ongoing[position] |= ScorePairs.only(*scenario.points)

    def run(self) -> Results:
        locations = self.locations
        for trick in range(len(locations.trick_outcomes)):
            self._trick(trick)
        unanswered = len(locations.written) - len(locations.trick_outcomes)
        for position, before in self.ongoing.items():
            for facts, pairs in self._points(position.facts, before, [position.due] * unanswered):
                if len(locations.trick_outcomes) < locations.length:
                    self.finished[facts] |= pairs
                    continue
                award = tricks_award((position.won, locations.length - position.won))
                cards = Fact("piquet.cards", award.seat, award.points)
                self.finished[facts | {cards}] |= pairs.plus(award.seat or 0, award.points)
        return dict(self.finished)

    def _trick(self, trick: int) -> None:
        is_last = trick == self.locations.length - 1
        is_last_recorded = trick == last_recorded_trick(self.locations)
        by_start = defaultdict(list)
        for outcome in self.locations.trick_outcomes[trick]:
            rules = trick_points(self.options, outcome.winner != outcome.leader, is_last)
            scorers = [outcome.leader] + [outcome.winner] * len(rules)
            by_start[outcome.due, outcome.won].append((*outcome.after, scorers))
        positions, self.ongoing = self.ongoing, defaultdict(ScorePairs)
        for position, before in positions.items():
            last_winner = None if is_last_recorded else position.last_winner
            for winner, won, scorers in by_start[position.due, position.won]:
                if winner == position.last_winner or not is_last_recorded:
                    for facts, pairs in self._points(position.facts, before, scorers):
                        self.ongoing[_Position(facts, winner, won, last_winner)] |= pairs

    def _points(
        self, facts: Facts, pairs: ScorePairs, scorers: list[int]
    ) -> list[tuple[Facts, ScorePairs]]:
        """Add a point for each scorer in turn, and return the results that play on."""
        found = [(facts, pairs)]
        for seat in scorers:
            found = [
                (after, playing_on)
                for each in found
                for after, scored in self._point(*each, seat)
                if (playing_on := self._set_aside_wins(after, scored, seat))
            ]
        return found

    def _point(
        self, facts: Facts, pairs: ScorePairs, seat: int
    ) -> Iterator[tuple[Facts, ScorePairs]]:
        pairs = pairs.plus(seat, 1)
        if may_pique(self.options, int(seat in self.ranges.stopped)):
            piqued = pairs if may_pique(self.options, 1) else pairs.where(1 - seat, 0, 0)
            if piqued and (piqued := piqued.where(seat, PIQUE_THRESHOLD, PIQUE_THRESHOLD)):
                yield facts | {Fact("piquet.pique", seat)}, piqued.plus(seat, PIQUE)
                pairs -= piqued
        yield facts, pairs

    def _set_aside_wins(self, facts: Facts, pairs: ScorePairs, seat: int) -> ScorePairs:
        if self.options.target and (winning := pairs.where(seat, self.ranges.may_win[seat])):
            self.finished[facts] |= winning
            return pairs - winning.where(seat, self.ranges.must_win[seat])
        return pairs


def _facts_of(scenario: Scenario) -> Facts:
    return scenario.facts | {Fact(rule, seat) for rule, seat in scenario.jumps}
