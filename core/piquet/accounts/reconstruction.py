"""Everything that can be deduced from an account: the hands, the declarations and the faults."""

from functools import partial

from moviola.core.piquet.accounts.declaration import Declaration
from moviola.core.piquet.knowledge.call_cards import best_strength, fit_together, strengths
from moviola.core.piquet.knowledge.card_locations import CardLocations, ContradictionError
from moviola.core.piquet.knowledge.card_sets import WHOLE_PACK
from moviola.core.piquet.knowledge.possible_hands import (
    able_to_play,
    last_recorded_trick,
    possible_hands,
    union,
)
from moviola.core.piquet.model.account import Account, Said
from moviola.core.piquet.model.bit_sets import CardSet
from moviola.core.piquet.model.declarations import (
    NOTHING,
    SET_RANKS,
    CallKind,
    Strength,
    call_kinds,
)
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
        self.declarations: list[Declaration] = []
        for kind in heard:
            shown = self._set_shown_by_elder(options) if kind == "set" else None
            self.declarations.append(Declaration(kind, locations, options, self.hands, shown))
        self._check_the_calls_together()

    @property
    def faults(self) -> list[Remedied]:
        """The faults in the calls and the play, in order."""
        return [
            fault for each in self.declarations for fault in each.faults
        ] + self.locations.faults

    def _set_shown_by_elder(self, options: Options) -> Said | None:
        """If elder calls no set: the best one that elder's good point and sequences prove."""
        account = self.locations.account
        elder, is_sunk = account.elder, options.sinking and not account.irregular
        if account.parts[elder].calls.get("set") != () or is_sunk:
            return None
        good = [each for each in self.declarations if {won for won, _ in each.outcomes} == {elder}]
        calls = [
            (elder, each.kind, said) for each in reversed(good) for said in each.calls[elder] or ()
        ]
        ceilings = {each.kind: each.ceiling(elder) for each in good if each.in_full[elder]}

        def fits_up_to(best_set: Strength) -> bool:
            accepts = partial(self._is_within, ceilings | {"set": best_set})
            return fit_together(calls, [WHOLE_PACK, WHOLE_PACK], accepts)

        if fits_up_to(NOTHING):
            return None
        sets = (Said(size, rank) for size in (3, 4) for rank in reversed(SET_RANKS))
        return next((said for said in sets if fits_up_to(*strengths("set", (said,)))), None)

    def _is_within(self, ceilings: dict[CallKind, Strength], seat: int, cards: CardSet) -> bool:
        """Whether the seat has room for these cards, and they make nothing above the ceilings."""
        return cards.bit_count() <= self.locations.sizes[seat] and all(
            best_strength(kind, cards) <= top for kind, top in ceilings.items()
        )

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
            return self._is_within(ceilings[seat], seat, self.locations.held[seat] | cards)

        # Each player alone comes first, as that finds most conflicts in far fewer tries.
        for seats in ((0,), (1,), (0, 1)):
            theirs = [call for call in calls if call[0] in seats]
            if not fit_together(theirs, self.locations.may, accepts):
                raise ContradictionError


def _declarations_reached(account: Account, options: Options) -> tuple[CallKind, ...]:
    if account.stops_in_exchange:
        return ()
    stops = account.calls_made is not None and not (account.play or account.played_out)
    return call_kinds(options)[: (account.calls_made or 0) // 2 if stops else None]
