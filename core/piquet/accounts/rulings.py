"""The events of an account: each ruling that is certain, and a doubt for each that is not."""

from moviola.core.piquet.accounts.declaration import Hearing
from moviola.core.piquet.accounts.misdeals import miscounts, misdeal
from moviola.core.piquet.accounts.reconstruction import Findings
from moviola.core.piquet.accounts.score_ranges import Prospects
from moviola.core.piquet.knowledge.call_cards import words_for
from moviola.core.piquet.knowledge.card_locations import Way, exchanged
from moviola.core.piquet.knowledge.possible_hands import last_trick
from moviola.core.piquet.model import events as e
from moviola.core.piquet.model.account import Account, Words
from moviola.core.piquet.model.cards import HAND_SIZE, HIDDEN, Cards, arranged, is_blanche
from moviola.core.piquet.model.declarations import NOTHING, Combination, all_score, full_call, kinds
from moviola.core.piquet.model.evolve import evolve
from moviola.core.piquet.model.state import State, add, put
from moviola.core.piquet.rules.scoring import (
    BLANCHE,
    JUMP_AT,
    PIQUE,
    REPIQUE,
    Count,
    trick_points,
)


def recount(state: State, account: Account, findings: Findings | None) -> Count:
    """The events of a valid account. A line on the pad or a void deal has no reconstruction."""
    count = Count(state, evolve)
    count.add(e.Recounted(account))
    if account.scored is not None:
        count.add(e.Tallied((0, 0)))
        for seat, points in enumerate(account.scored):
            count.add(e.Bounded("piquet.pad", seat, points, (0, 0)))
        count.check_target()
        count.check_partie()
        return count
    if misdealt := misdeal(account):
        count.add(misdealt)
    if findings is not None:
        _Recount(count, account, findings).run()
    return count


class _Recount:
    def __init__(self, count: Count, account: Account, findings: Findings) -> None:
        self.count, self.account, self.findings = count, account, findings
        self.where, self.options = findings.where, count.state.options
        self.silenced = {
            fault.seat or 0: fault.rule
            for fault in (*findings.faults, *miscounts(account))
            if fault.remedy in ("too many", "miscall") and not fault.waived
        }
        self._blanche()
        hands = findings.hands[0].alive, findings.hands[1].alive
        self.prospects = Prospects(count.state, self.silenced, hands)
        self.sure = not self.prospects.ended  # that the game had not been won yet
        self.told: set[tuple[str, int]] = set()  # jumps
        self.doubted: set[tuple[str, int | None]] = set()

    def run(self) -> None:
        if self.prospects.going:
            self._exchange()
        if self.prospects.going and not self.account.stops_in_exchange:
            self.count.add(
                e.Placed("piquet.account", None, (self.where.hand(0), self.where.hand(1)))
            )
            for fault in miscounts(self.account):
                self.count.add(fault)
            for hearing in self.findings.hearings:
                if self.prospects.going:
                    self._declaration(hearing)
            self._play()
        self._close()

    def _blanche(self) -> None:
        for seat, hand in enumerate(self.account.hands if self.options.carte_blanche else ()):
            shown = self.account.talon is not None and HIDDEN not in hand and is_blanche(hand)
            if shown or self.account.blanche == seat:
                cards = arranged(hand)[:HAND_SIZE] if shown else ()
                self.count.add(e.Blanche("piquet.blanche", seat, BLANCHE, cards))

    def _exchange(self) -> None:
        for seat in (self.account.elder, self.account.dealer):
            part = self.account.parts[seat]
            if self.account.talon is None or (counts := exchanged(part)) is None:
                return
            cards = arranged(part.discards or (HIDDEN,) * counts[0])
            self.count.add(e.Discarded(seat, cards, recalled=True))
            if counts[1]:
                self.count.add(e.Drew(seat, self.count.state.deal.talon[: counts[1]]))

    # Telling what is certain, and what is not.

    def _slack(self, seat: int | None = None, points: int = 0) -> tuple[int, int]:
        """What each may have beyond the points told, once that seat has these too."""
        told = add(self.count.state.deal.points, seat or 0, points)
        first, second = (max(self.prospects.span(s)[1] - told[s], 0) for s in (0, 1))
        return first, second

    def _doubt(
        self, rule: str, seat: int | None = None, points: int = 0, unless: Words = ()
    ) -> None:
        if (rule, seat) not in self.doubted:
            self.doubted.add((rule, seat))
            points = points if self.sure else 0
            self.count.add(e.Doubted(rule, seat, points, self._slack(seat, points), unless))

    def _after_a_score(self) -> None:
        """Jumps, and the chance that the game is won."""
        jumps = [prospect.jumps for prospect in self.prospects.everything]
        for rule, seat in sorted(frozenset().union(*jumps) - self.told):
            if all((rule, seat) in each for each in jumps):
                self.told.add((rule, seat))
                points = self.count.state.deal.points
                own = JUMP_AT if rule == "piquet.pique" else max(points[seat], JUMP_AT)
                jump = PIQUE if rule == "piquet.pique" else REPIQUE
                self.count.add(e.Jumped(rule, seat, jump, put(points, seat, own)))
            else:
                self._doubt(rule, seat)
        if self.prospects.ended and self.prospects.going:
            self._doubt("piquet.game")
        self.sure = not self.prospects.ended

    # The declarations.

    def _declaration(self, hearing: Hearing) -> None:
        kind, account, hands = hearing.kind, self.account, self.findings.hands
        for caller, answer in ((account.elder, None), (account.dealer, account.answers.get(kind))):
            if (words := account.parts[caller].calls.get(kind)) is not None or answer:
                self.count.add(e.Quoted(caller, kind, words, answer))
        for fault in hearing.faults:
            self.count.add(fault)
        if hearing.stops:
            self.prospects.stopped.add(account.elder)
        outcomes = {
            outcome: those
            for outcome, those in hearing.outcomes.items()
            if those[0] & hands[0].alive and those[1] & hands[1].alive
        }
        self.prospects.declare(outcomes, kind == kinds(self.options)[-1])
        winners, rule = {seat for seat, _points in outcomes}, f"piquet.{kind}"
        seat, points = min(outcomes, key=lambda outcome: outcome[1])
        if len(outcomes) == 1 and self.sure:
            if points or any(stand.strength != NOTHING for stand in hearing.stands[account.elder]):
                compared = self._cards_called(hearing, 0), self._cards_called(hearing, 1)
                scored = () if seat is None else self._scored(hearing, seat)
                self.count.add(e.Declared(rule, seat, points, scored, compared))
        elif len(winners) == 1 and seat is not None:
            self._doubt(rule, seat, points)
        elif len(outcomes) > 1:
            self._doubt_who_scored(hearing, winners)
        self._after_a_score()

    def _doubt_who_scored(self, hearing: Hearing, winners: set[int | None]) -> None:
        for seat in (0, 1):
            if seat in winners and len({stand.strength for stand in hearing.stands[seat]}) == 1:
                return self._doubt(f"piquet.{hearing.kind}", seat, 0, hearing.threats(seat))
        scorers = winners - {None}
        return self._doubt(f"piquet.{hearing.kind}", scorers.pop() if len(scorers) == 1 else None)

    def _cards_called(self, hearing: Hearing, seat: int) -> Cards | None:
        if not (self.where.is_known(seat) and hearing.in_full[seat]):
            return None
        cards = full_call(hearing.kind, self.where.hand(seat), self.options)
        return cards if len(cards) <= HAND_SIZE else None

    def _scored(self, hearing: Hearing, seat: int) -> tuple[Combination, ...]:
        cards, kind = self._cards_called(hearing, seat), hearing.kind
        words = (words_for(kind, cards) if cards else hearing.calls[seat]) or ()
        words = words if all_score(kind, self.options) else words[:1]
        named = len(words) <= 4 and all(kind == "point" or said.rank for said in words)
        return tuple(Combination(said.size, said.rank) for said in words if named)

    # The play.

    def _play(self) -> None:
        where, prospects = self.where, self.prospects
        prospects.take_up_the_play(self.findings.ends)
        told, lumped = 0, False  # tricks told to their end; whether any points could not be
        for trick in range(max(len(where.written), len(where.ways))):
            if not prospects.going:
                break
            led = told == trick and self._lead(trick)
            if trick < len(where.ways) and prospects.going:
                told += self._trick(trick, led)
                lumped = told <= trick
            elif not led:
                prospects.point()
        if lumped:
            self._doubt("piquet.lead")
            self._after_a_score()
        for fault in where.faults:
            if fault.remedy != "lead stands" and prospects.going:
                self.count.add(fault)
        if len(where.ways) == where.length and prospects.going:
            self._count_the_cards()

    def _lead(self, trick: int) -> bool:
        where, leader = self.where, self.where.leader(trick)
        on_record = trick < len(where.written)
        if leader is None or not (on_record or trick >= where.answered):
            return False
        for fault in where.faults:
            if fault.remedy == "lead stands" and fault.number == trick + 1:
                self.count.add(fault)
        if trick < where.answered:
            self.count.add(e.Played(leader, where.written[trick][0], recalled=True))
        self.prospects.point(leader)
        self._score("piquet.lead", leader, trick)
        return True

    def _score(self, rule: str, seat: int, trick: int) -> None:
        if self.sure:
            self.count.add(e.Scored(rule, seat, 1, trick + 1))
        self._after_a_score()

    def _trick(self, trick: int, led: bool) -> bool:
        """Whether it could be told."""
        where, prospects = self.where, self.prospects
        is_last, is_fated = trick == where.length - 1, trick == last_trick(where)

        def scorers(way: Way) -> list[int]:
            rules = trick_points(self.options, way.winner != way.leader, is_last)
            return [way.leader] * (not led) + [way.winner] * len(rules)

        fates = {prospect.fated for prospect in prospects.going} if is_fated else {0, 1}
        ways = {way for way in where.ways[trick] if way.winner in fates}
        if not led or len({way.winner for way in ways}) > 1:
            prospects.trick(ways, scorers, is_fated)
            return False
        prospects.trick(ways, lambda _way: [], is_fated)
        _due, _won, leader, winner = min(ways)
        if trick < where.answered:
            lead, reply = where.written[trick]
            self.count.add(e.Played(1 - leader, reply or HIDDEN, recalled=True))
            self.count.add(e.TrickWon("piquet.trick", winner, lead, reply or HIDDEN))
        for rule in trick_points(self.options, winner != leader, is_last):
            if prospects.going:
                prospects.point(winner)
                self._score(rule, winner, trick)
        return True

    def _count_the_cards(self) -> None:
        awards = self.prospects.count_the_cards(self.where.length)
        if self.count.state.deal.phase != "over":
            first, second = (min(award.tricks[seat] for award in awards) for seat in (0, 1))
            self.count.add(e.Tallied((first, second)))
        least = min(awards, key=lambda award: (award.points, award.tricks))
        if len(awards) == 1 and self.sure:
            self.count.add(least)
        elif len({(award.seat, award.points) for award in awards}) > 1:
            certain = len({award.seat for award in awards}) == 1
            self._doubt("piquet.cards", *((least.seat, least.points) if certain else ()))
        self._after_a_score()

    def _close(self) -> None:
        count, prospects = self.count, self.prospects
        for seat, rule in self.silenced.items():
            count.add(e.Penalized(rule, seat, prospects.kept[seat] - count.state.deal.points[seat]))
        spans = [
            (prospects.kept[seat],) * 2 if seat in self.silenced else prospects.span(seat)
            for seat in (0, 1)
        ]
        slack = spans[0][1] - spans[0][0], spans[1][1] - spans[1][0]
        least, most = (end - spans[0][0] + spans[1][0] for end in prospects.margin())
        for seat in (0, 1):
            deal = count.state.deal
            if (more := spans[seat][0] - deal.points[seat]) or slack[seat] or deal.slack[seat]:
                count.add(e.Bounded("piquet.account", seat, more, slack, (least, most)))
        winners = {winner for _prospect, winner in prospects.ended}
        if prospects.going:
            if count.state.to_move is None:
                count.check_partie()
        elif len(winners) == 1:
            count.add(e.GameOver("piquet.game", min(winners), count.state.scores))
        else:
            count.add(e.Undecided("piquet.game", None, count.state.scores))
