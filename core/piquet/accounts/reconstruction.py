"""All that an account lets the referee find: hands, declarations and faults."""

from moviola.core.piquet.accounts.declaration import Hearing
from moviola.core.piquet.knowledge.call_cards import fit_together
from moviola.core.piquet.knowledge.card_locations import ClashError, Whereabouts
from moviola.core.piquet.knowledge.card_sets import cards_of
from moviola.core.piquet.knowledge.possible_hands import able_to_play, hands_of, last_trick, union
from moviola.core.piquet.model.account import Account
from moviola.core.piquet.model.bit_sets import CardSet
from moviola.core.piquet.model.declarations import Kind, best, kinds, strength
from moviola.core.piquet.model.events import Remedied
from moviola.core.piquet.model.options import Options


class Findings:
    """Raises `ClashError` if no deal fits."""

    def __init__(self, account: Account, options: Options, only_spoken: bool = False) -> None:
        self.where = where = Whereabouts(account)
        self.hands = [hands_of(where, seat) for seat in (0, 1)]
        last = last_trick(where)
        winners = {way.winner for way in where.ways[last]} if last >= 0 else {None}
        ends = {w: [able_to_play(where, s, self.hands[s], w) for s in (0, 1)] for w in winners}
        # For each winner of the last trick on record, the hands that allow it.
        self.ends = {winner: those for winner, those in ends.items() if all(those)}
        if not self.ends:
            raise ClashError
        for seat, hands in enumerate(self.hands):
            hands.alive = union(those[seat] for those in self.ends.values())
        spoken = {*account.answers, *account.parts[0].calls, *account.parts[1].calls}
        heard = [kind for kind in _reached(account, options) if kind in spoken or not only_spoken]
        self.hearings = [Hearing(kind, account, options, self.hands) for kind in heard]
        self._check_the_calls_together()

    @property
    def faults(self) -> list[Remedied]:
        """Of the calls and the play, in order."""
        return [fault for each in self.hearings for fault in each.faults] + self.where.faults

    def _check_the_calls_together(self) -> None:
        """Each declaration was heard by itself, but they are all made from one pack."""
        calls = [
            (seat, hearing.kind, said)
            for hearing in reversed(self.hearings)  # a point can be placed in the most ways
            for seat in (0, 1)
            for said in hearing.implied(seat)
        ]
        ceilings = [{each.kind: each.ceiling(seat) for each in self.hearings} for seat in (0, 1)]

        def bears(seat: int, cards: CardSet) -> bool:
            hand = cards_of(self.where.held[seat] | cards)
            within = (
                strength(kind, best(kind, hand)) <= top for kind, top in ceilings[seat].items()
            )
            return len(hand) <= self.where.sizes[seat] and all(within)

        if not fit_together(calls, self.where.may, bears):
            raise ClashError


def _reached(account: Account, options: Options) -> tuple[Kind, ...]:
    if account.stops_in_exchange:
        return ()
    stops = account.calls_made is not None and not (account.play or account.played_out)
    return kinds(options)[: (account.calls_made or 0) // 2 if stops else None]
