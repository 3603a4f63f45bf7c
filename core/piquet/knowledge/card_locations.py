"""Deduces from an account who held which cards, and who can have led and won each trick."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from moviola.core.piquet.knowledge.card_sets import (
    NO_CARDS,
    SUIT_BITS,
    WHOLE_PACK,
    card_set,
    cards_of,
    has_all,
    has_card,
)
from moviola.core.piquet.knowledge.seen_cards import shows_void
from moviola.core.piquet.model.account import Account, Part
from moviola.core.piquet.model.bit_sets import CardSet
from moviola.core.piquet.model.cards import HAND_SIZE, HIDDEN, Cards, SeenCard, beats
from moviola.core.piquet.model.events import Remedied, Remedy
from moviola.core.piquet.model.options import ELDER_MAX


class ContradictionError(Exception):
    """No deal fits the account."""


class TrickOutcome(NamedTuple):
    """One possible leader and winner of a trick."""

    due: int  # the seat whose turn it was to lead
    won: int  # tricks that seat 0 had before it
    leader: int
    winner: int

    @property
    def after(self) -> tuple[int, int]:
        """`due` and `won` for the next trick."""
        return self.winner, self.won + (self.winner == 0)


def exchange_counts(part: Part) -> tuple[int, int] | None:
    """How many cards were discarded and drawn. A count that is not given makes a hand of twelve."""
    extra = len(part.hand) - HAND_SIZE
    if part.discards is None:
        return None if part.draws is None else (max(part.draws + extra, 0), part.draws)
    thrown = len(part.discards)
    return thrown, max(thrown - extra, 0) if part.draws is None else part.draws


def size_in_play(account: Account, seat: int) -> int:
    part = account.parts[seat]
    if account.talon is None:
        return len(part.hand)
    counts = exchange_counts(part)
    return len(part.hand) - counts[0] + counts[1] if counts else HAND_SIZE


def is_written_in_full(account: Account) -> bool:
    """Whether the account names every card, as far as the deal went."""
    discards = [part.discards for part in account.parts]
    if account.talon is not None and None in discards and not account.stops_in_exchange:
        return False
    played = sum(min(size_in_play(account, seat), HAND_SIZE) for seat in (0, 1))
    if account.played_out and len(account.play) < played:
        return False
    exchange = (account.talon, *discards) if account.talon else ()
    return not any(HIDDEN in (cards or ()) for cards in (*account.hands, *exchange, account.play))


class CardLocations:
    """For each hand after the exchange, the cards that it certainly `held` and those it `may` hold.

    Raises `ContradictionError` if no deal fits the account.
    """

    def __init__(self, account: Account) -> None:
        self.account = account
        self.sizes = [size_in_play(account, seat) for seat in (0, 1)]
        self.answered = min(HAND_SIZE, *self.sizes)  # tricks that both can play to
        self.length = min(HAND_SIZE, max(self.sizes))
        self.held = [NO_CARDS, NO_CARDS]
        self.may = [WHOLE_PACK, WHOLE_PACK]
        # For each seat, some cards that it was dealt, and how many of them it must have kept.
        self.keeps = [(NO_CARDS, 0), (NO_CARDS, 0)]
        self.faults: list[Remedied] = []
        self.trick_outcomes: list[set[TrickOutcome]] = []  # for each finished trick
        self._led_out_of_turn: set[int] = set()
        self._play = account.play[: self.answered + self.length]  # the twelfth trick is the last
        # if so, the play is cut back to the card that must be played again
        self._has_revoke = False
        for seat in (0, 1):
            self._exchange(seat)
        self._propagate()
        self._follow_the_play()

    def hand(self, seat: int) -> Cards:
        held = cards_of(self.held[seat])
        return held + (HIDDEN,) * (self.sizes[seat] - len(held))

    def is_known(self, seat: int) -> bool:
        return self.held[seat].bit_count() == self.sizes[seat]

    def unseen_by(self, seat: int) -> CardSet:
        """The cards that the seat is not known to have held or discarded."""
        return WHOLE_PACK & ~(self.held[seat] | card_set(self.account.parts[seat].discards or ()))

    @property
    def written(self) -> list[tuple[SeenCard, SeenCard | None]]:
        """Each lead on record, and its reply if there was one."""
        paired, alone = self._play[: 2 * self.answered], self._play[2 * self.answered :]
        return [*zip_longest(paired[::2], paired[1::2]), *((card, None) for card in alone)]

    def leader(self, trick: int) -> int | None:
        """Who led that trick, counting from 0; None if it is unknown."""
        if trick < len(self.trick_outcomes):
            return _only({outcome.leader for outcome in self.trick_outcomes[trick]})
        if trick > len(self.trick_outcomes):  # a revoke cut the play short before this trick
            return None
        return self.winner(trick - 1) if trick else self.account.elder

    def winner(self, trick: int) -> int | None:
        return _only({outcome.winner for outcome in self.trick_outcomes[trick]})

    def _exchange(self, seat: int) -> None:
        part, talon = self.account.parts[seat], self.account.talon
        dealt, out = card_set(part.hand), card_set(part.discards or ())
        self.may[1 - seat] &= ~(dealt | out)
        self.may[seat] &= ~out
        if talon is None:
            self.held[seat] |= dealt
            return
        counts = exchange_counts(part)
        unnamed = (counts[0] if counts else self._draws(seat)[-1]) - out.bit_count()
        kept = dealt & ~out
        self.keeps[seat] = kept, kept.bit_count() - unnamed
        if not unnamed:
            self.held[seat] |= kept
        starts = range(1) if seat == self.account.elder else self._draws(1 - seat)
        draws = self._draws(seat)
        self.held[seat] |= card_set(talon[starts[-1] : starts[0] + draws[0]])
        within_reach = talon[starts[0] : starts[-1] + draws[-1]]
        self.may[seat] &= ~card_set(talon) | card_set(within_reach)
        if HIDDEN not in part.hand + within_reach:
            self.may[seat] &= dealt | card_set(within_reach)

    def _draws(self, seat: int) -> range:
        """How many cards the seat can have drawn."""
        if counts := exchange_counts(self.account.parts[seat]):
            return range(counts[1], counts[1] + 1)
        most = ELDER_MAX if seat == self.account.elder else len(self.account.talon or ())
        return range(most + 1)

    def _propagate(self) -> None:
        """Deduce more cards, given that each is in one hand only and the hand sizes are known."""
        for seat in (0, 1, 0, 1):
            held, may, size = self.held[seat], self.may[seat], self.sizes[seat]
            if not (has_all(may, held) and held.bit_count() <= size <= may.bit_count()):
                raise ContradictionError
            if held.bit_count() == size:
                self.may[seat] = held
            elif may.bit_count() == size:
                self.held[seat] = may
            self.may[1 - seat] &= ~self.held[seat]

    def _follow_the_play(self) -> None:
        # Look for faults without the count of tricks, since a wrong count is nobody's fault in
        # play.
        self._trace(use_trick_count=False)
        for trick, seat, suit in self._voids():
            if self.held[seat] & self._never_held(trick, seat, suit):
                self._fault("piquet.follow", seat, "revoke", trick)
                self._play, self._has_revoke = self._play[: 2 * trick + 1], True
                self.faults = [fault for fault in self.faults if fault.number <= trick + 1]
                self._led_out_of_turn = {
                    earlier for earlier in self._led_out_of_turn if earlier <= trick
                }
                break
        settled = None
        while settled != (settled := self.held + self.may):
            self._trace(use_trick_count=True)
            for trick, seat, suit in self._voids():
                self.may[seat] &= ~self._never_held(trick, seat, suit)
            self._propagate()

    def _fault(self, rule: str, seat: int, remedy: Remedy, trick: int) -> None:
        self.faults.append(Remedied(rule, seat, remedy, number=trick + 1))

    def _trace(self, use_trick_count: bool) -> None:
        """Find each trick's possible outcomes, and assign the cards whose players are certain."""
        account, written = self.account, self.written
        finished = min(len(self._play) // 2, self.answered)
        if account.played_out or finished == self.answered:
            finished = self.length
        written += [(HIDDEN, HIDDEN)] * (finished - len(written))
        self.trick_outcomes, reached = [], {(account.elder, 0)}
        for trick, (lead, reply) in enumerate(written):
            turn = _only(turns := {due for due, _won in reached})
            if (
                not use_trick_count
                and turn is not None
                and self._is_out_of_turn(trick, turn, lead, reply)
            ):
                if reply is None:
                    self._fault("piquet.trick", 1 - turn, "lead taken back", trick)
                    self._play, lead = self._play[:-1], HIDDEN
                else:
                    self._fault("piquet.trick", 1 - turn, "lead stands", trick)
                    self._led_out_of_turn.add(trick)
            if trick < finished:
                ends = {due: self._ends(trick, due, lead, reply or HIDDEN) for due in turns}
                self.trick_outcomes.append(
                    {TrickOutcome(due, won, *end) for due, won in reached for end in ends[due]}
                )
                if not (reached := {outcome.after for outcome in self.trick_outcomes[trick]}):
                    raise ContradictionError
            self._assign_cards(trick, lead, reply)
        if use_trick_count and finished == self.length and not self._has_revoke:
            self._apply_trick_count(reached)
            for trick, (lead, reply) in enumerate(written):
                self._assign_cards(trick, lead, reply)

    def _is_out_of_turn(
        self, trick: int, turn: int, lead: SeenCard, reply: SeenCard | None
    ) -> bool:
        if trick >= self.answered or not has_card(self.may[1 - turn] & ~self.may[turn], lead):
            return False
        if reply is None or reply == HIDDEN:
            return has_card(self.held[1 - turn], lead)
        return has_card(self.may[turn], reply)

    def _ends(self, trick: int, due: int, lead: SeenCard, reply: SeenCard) -> set[tuple[int, int]]:
        """Each pair of leader and winner that the cards allow."""
        if trick >= self.answered:
            longer = self.sizes.index(max(self.sizes))
            return {(longer, longer)}
        leader = 1 - due if trick in self._led_out_of_turn else due
        leads, replies = self._could_be(lead, leader), self._could_be(reply, 1 - leader)
        return {
            (leader, winner)
            for winner in (0, 1)
            if any(a != b and beats(b, a) == (winner != leader) for a in leads for b in replies)
        }

    def _could_be(self, card: SeenCard, seat: int) -> Cards:
        if card == HIDDEN:
            return cards_of(self.may[seat] & ~card_set(self._play))
        return (card,) if has_card(self.may[seat], card) else ()

    def _assign_cards(self, trick: int, lead: SeenCard, reply: SeenCard | None) -> None:
        if (leader := self.leader(trick)) is not None:
            self.held[leader] |= card_set([lead])
            self.held[1 - leader] |= card_set([reply or HIDDEN])
            self._propagate()

    def _apply_trick_count(self, reached: set[tuple[int, int]]) -> None:
        """Keep only the outcomes that lead to the remembered count of tricks and last winner."""
        tricks, last = self.account.tricks, self.account.last
        wanted = {
            (winner, won)
            for winner, won in reached
            if last in (None, winner) and tricks in (None, (won, self.length - won))
        }
        if not wanted:
            raise ContradictionError
        for trick_outcomes in reversed(self.trick_outcomes):
            trick_outcomes -= {outcome for outcome in trick_outcomes if outcome.after not in wanted}
            wanted = {(outcome.due, outcome.won) for outcome in trick_outcomes}

    def _voids(self) -> Iterator[tuple[int, int, str]]:
        """The trick, the seat and the suit of each failure to follow."""
        for trick, (lead, reply) in enumerate(self.written):
            failed = reply and shows_void(lead, reply)
            if failed and (leader := self.leader(trick)) is not None:
                yield trick, 1 - leader, lead[1]

    def _never_held(self, trick: int, seat: int, suit: str) -> CardSet:
        """The cards of the suit that a player never held, having failed to follow it then."""
        cards = SUIT_BITS[suit] & ~card_set(self._play[: 2 * trick])
        for at, pair in enumerate(self.written[:trick]):
            leader = self.leader(at)
            if HIDDEN in (pair if leader is None else (pair[leader != seat],)):
                # any unplayed card may be the one that was forgotten
                return cards & card_set(self._play)
        return cards


def _only(seats: set[int]) -> int | None:
    return min(seats) if len(seats) == 1 else None
