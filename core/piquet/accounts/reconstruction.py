"""Everything that can be deduced from an account: the hands, the declarations and the faults."""

from moviola.core.piquet.accounts.declaration import Declaration
from moviola.core.piquet.knowledge.call_cards import fit_together
from moviola.core.piquet.knowledge.card_locations import CardLocations, ContradictionError
from moviola.core.piquet.knowledge.card_sets import cards_of
from moviola.core.piquet.knowledge.possible_hands import (
    able_to_play,
    last_recorded_trick,
    possible_hands,
    union,
)
from moviola.core.piquet.model.account import Account
from moviola.core.piquet.model.bit_sets import CardSet
from moviola.core.piquet.model.declarations import CallKind, best, call_kinds, strength
from moviola.core.piquet.model.events import Remedied
from moviola.core.piquet.model.options import Options


class Reconstruction:
    """Raises `ContradictionError` if no deal fits.

    With `only_spoken`, declarations of which the account says nothing are skipped.
    """

    def __init__(self, account: Account, options: Options, only_spoken: bool = False) -> None:
        self.locations = locations = CardLocations(account)
        self.hands = [possible_hands(locations, seat) for seat in (0, 1)]
        last = last_recorded_trick(locations)
        winners = (
            {outcome.winner for outcome in locations.trick_outcomes[last]} if last >= 0 else {None}
        )
        by_last_winner = {
            w: [able_to_play(locations, s, self.hands[s], w) for s in (0, 1)] for w in winners
        }
        # For each winner of the last trick on record, the hands that allow it.
        self.by_last_winner = {
            winner: those for winner, those in by_last_winner.items() if all(those)
        }
        if not self.by_last_winner:
            raise ContradictionError
        for seat, hands in enumerate(self.hands):
            hands.remaining = union(those[seat] for those in self.by_last_winner.values())
        spoken = {*account.answers, *account.parts[0].calls, *account.parts[1].calls}
        heard = [
            kind
            for kind in _declarations_reached(account, options)
            if kind in spoken or not only_spoken
        ]
        self.declarations = [Declaration(kind, account, options, self.hands) for kind in heard]
        self._check_the_calls_together()

    @property
    def faults(self) -> list[Remedied]:
        """The faults in the calls and the play, in order."""
        return [
            fault for each in self.declarations for fault in each.faults
        ] + self.locations.faults

    def _check_the_calls_together(self) -> None:
        """Each declaration was checked alone. Check that one pack can supply them all at once."""
        calls = [
            (seat, declaration.kind, said)
            # the point goes last, as it has the most placings
            for declaration in reversed(self.declarations)
            for seat in (0, 1)
            for said in declaration.implied(seat)
        ]
        ceilings = [
            {each.kind: each.ceiling(seat) for each in self.declarations} for seat in (0, 1)
        ]

        def accepts(seat: int, cards: CardSet) -> bool:
            hand = cards_of(self.locations.held[seat] | cards)
            within = (
                strength(kind, best(kind, hand)) <= top for kind, top in ceilings[seat].items()
            )
            return len(hand) <= self.locations.sizes[seat] and all(within)

        if not fit_together(calls, self.locations.may, accepts):
            raise ContradictionError


def _declarations_reached(account: Account, options: Options) -> tuple[CallKind, ...]:
    if account.stops_in_exchange:
        return ()
    stops = account.calls_made is not None and not (account.play or account.played_out)
    return call_kinds(options)[: (account.calls_made or 0) // 2 if stops else None]
