"""Piquet's coach: which trial a decision gets, or what is lacking for one."""

from collections.abc import Mapping, Sequence
from random import Random

from moviola.core.ai import CHANCE, Measure, Reason, Trial
from moviola.core.language import N_
from moviola.core.piquet.ai import wording
from moviola.core.piquet.ai.calls import CallTrial
from moviola.core.piquet.ai.discards import DiscardTrial
from moviola.core.piquet.ai.holdings import holding
from moviola.core.piquet.ai.inference import Evidence
from moviola.core.piquet.ai.play import CardTrial
from moviola.core.piquet.ai.solver import Solver
from moviola.core.piquet.model.cards import HAND_SIZE, HIDDEN, TALON_SIZE
from moviola.core.piquet.model.moves import Call, Discard, PiquetMove, Play
from moviola.core.piquet.model.state import State

# Each mistake is about what a trick is worth early in a game.
_TO_WIN = Measure(CHANCE, 1.5)
_TO_SETTLE = Measure(N_("points of settlement"), 4)


class PiquetCoach:
    points = Measure(N_("points"), 2)

    def __init__(self, state: State) -> None:
        self.stake = _TO_WIN if state.options.target else _TO_SETTLE
        # Apart, so that a look at the hidden cards cannot change the work that a trial counts.
        self._solver, self._hindsight = Solver(state.options), Solver(state.options)

    def trial(
        self, view: State, rng: Random, also: PiquetMove | None = None, /
    ) -> Trial[PiquetMove] | Reason:
        if view.to_move is None:
            return Reason("no_decision", {})
        if lack := _lack(view, [view.mover]):
            return lack
        if view.deal.phase == "exchange":
            return DiscardTrial(view, rng, also if isinstance(also, Discard) else None)
        evidence = Evidence(view, rng)
        if not evidence.odds:
            return Reason("no_hand_fits", {"seat": 1 - view.mover})
        if view.deal.phase == "calls":
            return CallTrial(view, rng, also if isinstance(also, Call) else None, evidence)
        card = also if isinstance(also, Play) else None
        return CardTrial(view, rng, card, evidence, self._solver)

    def exact(self, state: State, /) -> Mapping[PiquetMove, int] | Reason:
        if state.to_move is None or state.deal.phase != "play":
            return Reason("not_in_play", {})
        if lack := _lack(state, [state.mover, 1 - state.mover]):
            return lack
        return {Play(card): value for card, value in self._hindsight.values(state).items()}

    def explain(self, reason: Reason, players: Sequence[str], /) -> str:
        return wording.sentence(reason, players)


def _lack(state: State, open_seats: list[int]) -> Reason | None:
    """Why the deal cannot be searched. A real table's may be half forgotten, or irregular."""
    deal = state.deal
    if len(deal.trick) > 1 or len(deal.talon) > TALON_SIZE:
        return Reason("no_decision", {})
    for seat, hand in enumerate(deal.hands):
        size = len(hand) + len(deal.tricks) + sum(led.seat == seat for led in deal.trick)
        if size != HAND_SIZE:
            return Reason("irregular_hand", {"seat": seat, "size": size})
    for seat in open_seats:
        if unknown := deal.hands[seat].count(HIDDEN):
            return Reason("unknown_cards", {"seat": seat, "count": unknown})
    if HIDDEN in deal.played:
        return Reason("unknown_play", {})
    cards = [*deal.played, *(card for seat in open_seats for card in deal.hands[seat])]
    return Reason("card_twice", {}) if holding(cards).bit_count() < len(cards) else None
