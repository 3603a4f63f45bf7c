"""Piquet's coach: picks the sampler for a decision, or says why it cannot be analysed."""

from collections.abc import Mapping, Sequence
from random import Random

from moviola.core.ai import NO_DECISION, WIN_CHANCE, Idea, Measure, MoveSampler, Reason
from moviola.core.piquet.ai import idea_text, reason_text
from moviola.core.piquet.ai.call_sampler import CallSampler
from moviola.core.piquet.ai.card_sampler import CardSampler
from moviola.core.piquet.ai.discard_sampler import DiscardSampler
from moviola.core.piquet.ai.hand_odds import HandOdds
from moviola.core.piquet.ai.solver import Solver
from moviola.core.piquet.knowledge.card_sets import card_set
from moviola.core.piquet.model.cards import HAND_SIZE, HIDDEN, TALON_SIZE
from moviola.core.piquet.model.moves import Call, Discard, PiquetMove, Play
from moviola.core.piquet.model.state import State
from moviola.core.translation import N_

# The number in each measure is the loss that counts as a mistake: about one trick, early in a game.
_WIN_CHANCE = Measure(WIN_CHANCE, 1.5)
_SETTLEMENT = Measure(N_("points of settlement"), 4)
# In the last deal a trick can be worth hundreds, so missing a slim chance must not count as a
# mistake.
_LAST_DEAL_SETTLEMENT = Measure(_SETTLEMENT.unit, 10)


class PiquetCoach:
    points = Measure(N_("points"), 2)
    warn = staticmethod(idea_text.warning)

    def __init__(self, state: State, hurried: bool = False) -> None:
        """If `hurried`, leads are valued by the solver alone, without `cashing_winners`."""
        self._hurried = hurried
        to_settle = _SETTLEMENT if state.deal_number < state.last_deal else _LAST_DEAL_SETTLEMENT
        self.stake = _WIN_CHANCE if state.options.target else to_settle
        # Two solvers, so that solving with the hidden cards cannot warm the cache that samplers
        # use, and change the effort they count.
        self._solver, self._hindsight = Solver(state.options), Solver(state.options)

    def sampler(
        self, view: State, rng: Random, played_move: PiquetMove | None = None, /
    ) -> MoveSampler[PiquetMove] | Reason:
        if lack := _why_unsearchable(view, both_hands=False):
            return lack
        if view.deal.phase == "exchange":
            return DiscardSampler(
                view, rng, played_move if isinstance(played_move, Discard) else None
            )
        hand_odds = HandOdds(view, rng)
        if not hand_odds.odds:
            return Reason("no_hand_fits", {"seat": 1 - view.mover})
        if view.deal.phase == "calls":
            return CallSampler(
                view, rng, played_move if isinstance(played_move, Call) else None, hand_odds
            )
        card = played_move if isinstance(played_move, Play) else None
        return CardSampler(view, rng, card, hand_odds, self._solver, self._hurried)

    def exact(self, state: State, /) -> Mapping[PiquetMove, int] | Reason:
        if not state.deal.recalled and (state.to_move is None or state.deal.phase != "play"):
            return Reason("not_in_play", {})
        if lack := _why_unsearchable(state, both_hands=True):
            return lack
        return {Play(card): value for card, value in self._hindsight.values(state).items()}

    def explain(self, reason: Reason | Idea, players: Sequence[str], /) -> str:
        if isinstance(reason, Idea):
            return idea_text.sentence(reason, players)
        return reason_text.sentence(reason, players)


def _why_unsearchable(state: State, both_hands: bool) -> Reason | None:
    """Why the deal cannot be searched, if it cannot. An untrusted record may hold anything."""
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
