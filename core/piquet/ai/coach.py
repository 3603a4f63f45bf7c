"""Piquet's coach: which trial a decision gets, or what is lacking for one."""

from collections.abc import Mapping, Sequence
from random import Random

from moviola.core.ai import CHANCE, NO_DECISION, Measure, MoveSampler, Reason
from moviola.core.piquet.ai import reason_text
from moviola.core.piquet.ai.call_sampler import CallTrial
from moviola.core.piquet.ai.card_sampler import CardTrial
from moviola.core.piquet.ai.discard_sampler import DiscardTrial
from moviola.core.piquet.ai.hand_odds import Evidence
from moviola.core.piquet.ai.solver import Solver
from moviola.core.piquet.knowledge.card_sets import card_set
from moviola.core.piquet.model.cards import HAND_SIZE, HIDDEN, TALON_SIZE
from moviola.core.piquet.model.moves import Call, Discard, PiquetMove, Play
from moviola.core.piquet.model.state import State
from moviola.core.translation import N_

# Each mistake is about what a trick is worth early in a game.
_TO_WIN = Measure(CHANCE, 1.5)
_TO_SETTLE = Measure(N_("points of settlement"), 4)
# In the last deal hundreds may hang on a trick, and a slim chance of them should not be a mistake.
_AT_THE_LAST = Measure(_TO_SETTLE.unit, 10)


class PiquetCoach:
    points = Measure(N_("points"), 2)

    def __init__(self, state: State, hurried: bool = False) -> None:
        """In a hurry, the worth of cashing a winner is left to the solver (see `cashing`)."""
        self._hurried = hurried
        to_settle = _TO_SETTLE if state.deal_number < state.last_deal else _AT_THE_LAST
        self.stake = _TO_WIN if state.options.target else to_settle
        # Apart, so that a look at the hidden cards cannot change the work that a trial counts.
        self._solver, self._hindsight = Solver(state.options), Solver(state.options)

    def sampler(
        self, view: State, rng: Random, also: PiquetMove | None = None, /
    ) -> MoveSampler[PiquetMove] | Reason:
        if lack := _lack(view, both_hands=False):
            return lack
        if view.deal.phase == "exchange":
            return DiscardTrial(view, rng, also if isinstance(also, Discard) else None)
        evidence = Evidence(view, rng)
        if not evidence.odds:
            return Reason("no_hand_fits", {"seat": 1 - view.mover})
        if view.deal.phase == "calls":
            return CallTrial(view, rng, also if isinstance(also, Call) else None, evidence)
        card = also if isinstance(also, Play) else None
        return CardTrial(view, rng, card, evidence, self._solver, self._hurried)

    def exact(self, state: State, /) -> Mapping[PiquetMove, int] | Reason:
        if not state.deal.recalled and (state.to_move is None or state.deal.phase != "play"):
            return Reason("not_in_play", {})
        if lack := _lack(state, both_hands=True):
            return lack
        return {Play(card): value for card, value in self._hindsight.values(state).items()}

    def explain(self, reason: Reason, players: Sequence[str], /) -> str:
        return reason_text.sentence(reason, players)


def _lack(state: State, both_hands: bool) -> Reason | None:
    """Why the deal cannot be searched. A stranger's record may hold anything."""
    deal = state.deal
    if deal.recalled:
        return Reason("recalled", {"deal": state.deal_number})
    if state.to_move is None or len(deal.trick) > 1 or len(deal.talon) > TALON_SIZE:
        return NO_DECISION
    for seat, hand in enumerate(deal.hands):
        size = len(hand) + len(deal.tricks) + sum(led.seat == seat for led in deal.trick)
        if size != HAND_SIZE:
            return Reason("irregular_hand", {"seat": seat, "size": size})
    cards = deal.played
    for seat in (state.mover, 1 - state.mover)[: 1 + both_hands]:
        if unknown := deal.hands[seat].count(HIDDEN):
            return Reason("unknown_cards", {"seat": seat, "count": unknown})
        cards += deal.hands[seat]
    return Reason("card_twice", {}) if card_set(cards).bit_count() < len(cards) else None
