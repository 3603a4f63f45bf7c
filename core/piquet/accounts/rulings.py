"""Turns an account into events: a ruling for what is certain, and a `Doubted` for what is not."""

from moviola.core.piquet.accounts.declaration import Declaration
from moviola.core.piquet.accounts.misdeals import miscounts, misdeal
from moviola.core.piquet.accounts.reconstruction import Reconstruction
from moviola.core.piquet.accounts.score_ranges import ScoreRanges
from moviola.core.piquet.knowledge.call_cards import spoken_call
from moviola.core.piquet.knowledge.card_locations import TrickOutcome, exchange_counts
from moviola.core.piquet.knowledge.possible_hands import last_recorded_trick
from moviola.core.piquet.model import events as e
from moviola.core.piquet.model.account import Account, SpokenCall
from moviola.core.piquet.model.cards import HAND_SIZE, HIDDEN, Cards, arranged, is_blanche
from moviola.core.piquet.model.declarations import (
    NOTHING,
    Combination,
    call_kinds,
    full_call,
    lesser_ones_score,
)
from moviola.core.piquet.model.evolve import evolve
from moviola.core.piquet.model.state import State, add_for_seat, set_for_seat
from moviola.core.piquet.rules.scoring import (
    BLANCHE,
    PIQUE,
    PIQUE_THRESHOLD,
    REPIQUE,
    ScoredMove,
    trick_points,
)


def rule_on_account(
    state: State, account: Account, reconstruction: Reconstruction | None
) -> ScoredMove:
    """The events of a valid account. A line on the pad or a void deal has no reconstruction."""
    result = ScoredMove(state, evolve)
    result.add(e.Recounted(account))
    if account.scored is not None:
        result.add(e.Tallied((0, 0)))
        for seat, points in enumerate(account.scored):
            result.add(e.Bounded("piquet.pad", seat, points, (0, 0)))
        result.check_target()
        result.check_partie()
        return result
    if misdealt := misdeal(account):
        result.add(misdealt)
    if reconstruction is not None:
        _Rulings(result, account, reconstruction).run()
    return result


class _Rulings:
    def __init__(
        self, result: ScoredMove, account: Account, reconstruction: Reconstruction
    ) -> None:
        self.result, self.account, self.reconstruction = result, account, reconstruction
        self.locations, self.options = reconstruction.locations, result.state.options
        self.penalized = {
            fault.seat or 0: fault.rule
            for fault in (*reconstruction.faults, *miscounts(account))
            if fault.remedy in ("too many", "miscall") and not fault.waived
        }
        self._blanche()
        hands = reconstruction.hands[0].remaining, reconstruction.hands[1].remaining
        self.ranges = ScoreRanges(result.state, self.penalized, hands)
        self.sure = not self.ranges.ended  # True while the game is certainly not yet won
        self.announced: set[tuple[str, int]] = set()  # piques and repiques
        self.doubted: set[tuple[str, int | None]] = set()

    def run(self) -> None:
        if self.ranges.ongoing:
            self._exchange()
        if self.ranges.ongoing and not self.account.stops_in_exchange:
            self.result.add(
                e.Placed("piquet.account", None, (self.locations.hand(0), self.locations.hand(1)))
            )
            for fault in miscounts(self.account):
                self.result.add(fault)
            for declaration in self.reconstruction.declarations:
                if self.ranges.ongoing:
                    self._declaration(declaration)
            self._play()
        self._close()

    def _blanche(self) -> None:
        for seat, hand in enumerate(self.account.hands if self.options.carte_blanche else ()):
            shown = self.account.talon is not None and HIDDEN not in hand and is_blanche(hand)
            if shown or self.account.blanche == seat:
                cards = arranged(hand)[:HAND_SIZE] if shown else ()
                self.result.add(e.Blanche("piquet.blanche", seat, BLANCHE, cards))

    def _exchange(self) -> None:
        for seat in (self.account.elder, self.account.dealer):
            part = self.account.parts[seat]
            if self.account.talon is None or (counts := exchange_counts(part)) is None:
                return
            cards = arranged(part.discards or (HIDDEN,) * counts[0])
            self.result.add(e.Discarded(seat, cards, recalled=True))
            if counts[1]:
                self.result.add(e.Drew(seat, self.result.state.deal.talon[: counts[1]]))

    # Announcing what is certain, and what is not.

    def _slack(self, seat: int | None = None, points: int = 0) -> tuple[int, int]:
        """How many more points than announced each may have, once that seat has `points` too."""
        announced = add_for_seat(self.result.state.deal.points, seat or 0, points)
        first, second = (max(self.ranges.span(s)[1] - announced[s], 0) for s in (0, 1))
        return first, second

    def _doubt(
        self, rule: str, seat: int | None = None, points: int = 0, unless: SpokenCall = ()
    ) -> None:
        if (rule, seat) not in self.doubted:
            self.doubted.add((rule, seat))
            points = points if self.sure else 0
            self.result.add(e.Doubted(rule, seat, points, self._slack(seat, points), unless))

    def _after_a_score(self) -> None:
        """Announce any pique or repique, and whether the game may have been won."""
        jumps = [scenario.jumps for scenario in self.ranges.scenarios]
        for rule, seat in sorted(frozenset().union(*jumps) - self.announced):
            if all((rule, seat) in each for each in jumps):
                self.announced.add((rule, seat))
                points = self.result.state.deal.points
                is_pique = rule == "piquet.pique"
                own = PIQUE_THRESHOLD if is_pique else max(points[seat], PIQUE_THRESHOLD)
                jump = PIQUE if is_pique else REPIQUE
                self.result.add(e.Jumped(rule, seat, jump, set_for_seat(points, seat, own)))
            else:
                self._doubt(rule, seat)
        if self.ranges.ended and self.ranges.ongoing:
            self._doubt("piquet.game")
        self.sure = not self.ranges.ended

    # The declarations.

    def _declaration(self, declaration: Declaration) -> None:
        kind, account, hands = declaration.kind, self.account, self.reconstruction.hands
        for caller, answer in ((account.elder, None), (account.dealer, account.answers.get(kind))):
            if (words := account.parts[caller].calls.get(kind)) is not None or answer:
                self.result.add(e.Quoted(caller, kind, words, answer))
        for fault in declaration.faults:
            self.result.add(fault)
        if declaration.stops_pique:
            self.ranges.stopped.add(account.elder)
        outcomes = {
            outcome: those
            for outcome, those in declaration.outcomes.items()
            if those[0] & hands[0].remaining and those[1] & hands[1].remaining
        }
        self.ranges.declare(outcomes, kind == call_kinds(self.options)[-1])
        winners, rule = {seat for seat, _points in outcomes}, f"piquet.{kind}"
        seat, points = min(outcomes, key=lambda outcome: outcome[1])
        if len(outcomes) == 1 and self.sure:
            if points or any(
                candidate.strength != NOTHING for candidate in declaration.candidates[account.elder]
            ):
                compared = self._cards_called(declaration, 0), self._cards_called(declaration, 1)
                scored = () if seat is None else self._scored(declaration, seat)
                self.result.add(e.Declared(rule, seat, points, scored, compared))
        elif len(winners) == 1 and seat is not None:
            self._doubt(rule, seat, points)
        elif len(outcomes) > 1:
            self._doubt_who_scored(declaration, winners)
        self._after_a_score()

    def _doubt_who_scored(self, declaration: Declaration, winners: set[int | None]) -> None:
        rule = f"piquet.{declaration.kind}"
        for seat in (0, 1):
            strengths = {candidate.strength for candidate in declaration.candidates[seat]}
            if seat in winners and len(strengths) == 1:
                return self._doubt(rule, seat, 0, declaration.threats(seat))
        scorers = winners - {None}
        return self._doubt(rule, scorers.pop() if len(scorers) == 1 else None)

    def _cards_called(self, declaration: Declaration, seat: int) -> Cards | None:
        if not (self.locations.is_known(seat) and declaration.fits_in_full(seat)):
            return None
        cards = full_call(declaration.kind, self.locations.hand(seat), self.options)
        return cards if len(cards) <= HAND_SIZE else None

    def _scored(self, declaration: Declaration, seat: int) -> tuple[Combination, ...]:
        cards, kind = self._cards_called(declaration, seat), declaration.kind
        words = (spoken_call(kind, cards) if cards else declaration.calls[seat]) or ()
        words = words if lesser_ones_score(kind, self.options) else words[:1]
        named = len(words) <= 4 and all(kind == "point" or said.rank for said in words)
        return tuple(Combination(said.size, said.rank) for said in words if named)

    # The play.

    def _play(self) -> None:
        locations, ranges = self.locations, self.ranges
        ranges.begin_play(self.reconstruction.by_last_winner)
        announced = 0  # tricks that were ruled one by one
        order_unknown = False  # whether some later tricks could not be
        for trick in range(max(len(locations.written), len(locations.trick_outcomes))):
            if not ranges.ongoing:
                break
            led = announced == trick and self._lead(trick)
            if trick < len(locations.trick_outcomes) and ranges.ongoing:
                announced += self._trick(trick, led)
                order_unknown = announced <= trick
            elif not led:
                ranges.point()
        if order_unknown:
            self._doubt("piquet.lead")
            self._after_a_score()
        for fault in locations.faults:
            if fault.remedy != "lead stands" and ranges.ongoing:
                self.result.add(fault)
        if len(locations.trick_outcomes) == locations.length and ranges.ongoing:
            self._count_the_cards()

    def _lead(self, trick: int) -> bool:
        """Announce the lead and its point if the leader is known, and return whether it was."""
        locations, leader = self.locations, self.locations.leader(trick)
        on_record = trick < len(locations.written)
        if leader is None or not (on_record or trick >= locations.answered):
            return False
        for fault in locations.faults:
            if fault.remedy == "lead stands" and fault.number == trick + 1:
                self.result.add(fault)
        if trick < locations.answered:
            self.result.add(e.Played(leader, locations.written[trick][0], recalled=True))
        self.ranges.point(leader)
        self._score("piquet.lead", leader, trick)
        return True

    def _score(self, rule: str, seat: int, trick: int) -> None:
        if self.sure:
            self.result.add(e.Scored(rule, seat, 1, trick + 1))
        self._after_a_score()

    def _trick(self, trick: int, led: bool) -> bool:
        """Score the trick. Return whether its winner was known, so that it could be announced."""
        locations, ranges = self.locations, self.ranges
        is_last = trick == locations.length - 1
        is_last_recorded = trick == last_recorded_trick(locations)

        def scorers(outcome: TrickOutcome) -> list[int]:
            rules = trick_points(self.options, outcome.winner != outcome.leader, is_last)
            return [outcome.leader] * (not led) + [outcome.winner] * len(rules)

        last_winners = (
            {scenario.last_winner for scenario in ranges.ongoing} if is_last_recorded else {0, 1}
        )
        trick_outcomes = {
            outcome for outcome in locations.trick_outcomes[trick] if outcome.winner in last_winners
        }
        if not led or len({outcome.winner for outcome in trick_outcomes}) > 1:
            ranges.trick(trick_outcomes, scorers, is_last_recorded)
            return False
        ranges.trick(trick_outcomes, lambda _outcome: [], is_last_recorded)
        _due, _won, leader, winner = min(trick_outcomes)
        if trick < locations.answered:
            lead, reply = locations.written[trick]
            self.result.add(e.Played(1 - leader, reply or HIDDEN, recalled=True))
            self.result.add(e.TrickWon("piquet.trick", winner, lead, reply or HIDDEN))
        for rule in trick_points(self.options, winner != leader, is_last):
            if ranges.ongoing:
                ranges.point(winner)
                self._score(rule, winner, trick)
        return True

    def _count_the_cards(self) -> None:
        awards = self.ranges.count_the_cards(self.locations.length)
        if self.result.state.deal.phase != "over":
            first, second = (min(award.tricks[seat] for award in awards) for seat in (0, 1))
            self.result.add(e.Tallied((first, second)))
        least = min(awards, key=lambda award: (award.points, award.tricks))
        if len(awards) == 1 and self.sure:
            self.result.add(least)
        elif len({(award.seat, award.points) for award in awards}) > 1:
            certain = len({award.seat for award in awards}) == 1
            self._doubt("piquet.cards", *((least.seat, least.points) if certain else ()))
        self._after_a_score()

    def _close(self) -> None:
        """Apply the penalties, give each player's range, and end the game if it is over."""
        result, ranges = self.result, self.ranges
        for seat, rule in self.penalized.items():
            result.add(e.Penalized(rule, seat, ranges.kept[seat] - result.state.deal.points[seat]))
        spans = [
            (ranges.kept[seat],) * 2 if seat in self.penalized else ranges.span(seat)
            for seat in (0, 1)
        ]
        slack = spans[0][1] - spans[0][0], spans[1][1] - spans[1][0]
        least, most = (end - spans[0][0] + spans[1][0] for end in ranges.margin())
        for seat in (0, 1):
            deal = result.state.deal
            if (more := spans[seat][0] - deal.points[seat]) or slack[seat] or deal.slack[seat]:
                result.add(e.Bounded("piquet.account", seat, more, slack, (least, most)))
        winners = {winner for _scenario, winner in ranges.ended}
        if ranges.ongoing:
            if result.state.to_move is None:
                result.check_partie()
        elif len(winners) == 1:
            result.add(e.GameOver("piquet.game", min(winners), result.state.scores))
        else:
            result.add(e.Undecided("piquet.game", None, result.state.scores))
