"""What each move is worth, in points of this deal: the mover's less the opponent's."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from random import Random

from msgspec.structs import replace

from moviola.core.chance import Recorded
from moviola.core.events import Refusal
from moviola.core.language import N_
from moviola.core.piquet.ai import casual, discards
from moviola.core.piquet.ai.holdings import holding
from moviola.core.piquet.ai.inference import Evidence
from moviola.core.piquet.ai.shapes import shape_of
from moviola.core.piquet.ai.solver import Solver, solvable
from moviola.core.piquet.ai.stakes import first_lead
from moviola.core.piquet.model.cards import HAND_SIZE, arranged
from moviola.core.piquet.model.declarations import possible_calls
from moviola.core.piquet.model.moves import Call, Discard, PiquetMove, Play
from moviola.core.piquet.model.state import State
from moviola.core.piquet.rules.checks import objection
from moviola.core.piquet.rules.referee import decide
from moviola.core.piquet.rules.scoring import total, untold

# For each unit of effort: the most hands to try, and the most positions to search in them.
_HANDS = 40
_WORK = 25_000

Worths = Mapping[PiquetMove, float]


class PiquetCoach:
    unit = N_("points")
    mistake = 2.0  # a trick, and well clear of the noise in an estimate

    def __init__(self, effort: int = 3) -> None:
        self._effort = effort

    def exact(self, state: State) -> Mapping[PiquetMove, int] | None:
        if not solvable(state):
            return None
        return {Play(card): value for card, value in Solver(state.options).values(state).items()}

    def estimate(self, view: State, rng: Random, also: PiquetMove | None = None) -> Worths:
        """A card is worth the rest of the play, and a discard or a call the whole deal.

        A view that makes no sense has no plausible moves. An `also` that cannot be judged, such
        as resigning, is put level with the worst.
        """
        asked = None if also is None or objection(view, also) else also
        worths = self._estimate(view, rng, asked) if _holds_a_hand(view) else {}
        if also is None or also in worths:
            return worths
        return {**worths, also: min(worths.values(), default=0.0)}

    def _estimate(self, view: State, rng: Random, also: PiquetMove | None) -> Worths:
        if view.deal.phase == "exchange":
            return self._discards(view, rng, also if isinstance(also, Discard) else None)
        solver = Solver(view.options)
        if view.deal.phase == "play":
            return self._average(view, rng, solver, lambda state: _cards(state, solver))
        calls = _plausible_calls(view) + ([also] if isinstance(also, Call) else [])
        return self._average(view, rng, solver, lambda state: _calls(state, calls, solver))

    def _discards(self, view: State, rng: Random, also: Discard | None) -> Worths:
        cards = None if also is None else arranged(also.cards)
        judged = discards.judge(view, rng, self._effort, cards)
        return {also if also and c == cards else Discard(c): worth for c, worth in judged.items()}

    def _average(
        self, view: State, rng: Random, solver: Solver, judge: Callable[[State], Worths]
    ) -> Worths:
        """Every move is tried against the same hands, so that luck cancels between moves."""
        evidence = Evidence(view)
        sums: dict[PiquetMove, float] = defaultdict(float)
        tried = 0.0
        for hand, weight in evidence.sample(_HANDS * self._effort, rng).items():
            for move, worth in judge(evidence.imagine(hand)).items():
                sums[move] += weight * worth
            tried += weight
            if solver.work > _WORK * self._effort:
                break
        return {move: weighted / tried for move, weighted in sums.items()}


def _holds_a_hand(view: State) -> bool:
    """Whether the mover's cards are all there to be seen, and the opponent has as many."""
    deal, seat = view.deal, view.to_move
    if seat is None:
        return False
    size, hand = HAND_SIZE - len(deal.tricks), deal.hands[seat]
    theirs = len(deal.hands[1 - seat]) + len(deal.trick)
    return holding(hand).bit_count() == len(hand) == theirs == size


def _cards(state: State, solver: Solver) -> Worths:
    values = solver.values(state) if solvable(state) else {}
    return {Play(card): value for card, value in values.items()}


def _plausible_calls(view: State) -> list[Call]:
    """The fullest call of each size, from the full call down to none."""
    kind, hand = view.kind_to_call, view.deal.hands[view.mover]
    by_size: dict[int, Call] = {}
    for cards in possible_calls(kind, hand, view.options):
        by_size.setdefault(len(cards), Call(kind, cards))
    return list(by_size.values())


def _calls(state: State, calls: Sequence[Call], solver: Solver) -> Worths:
    """The margin of the deal after each call, if nothing else is sunk."""
    endless = replace(state, options=replace(state.options, target=0, sinking=True))
    sign = 1 if state.to_move == state.deal.elder else -1
    return {call: sign * _elders_margin(_called_out(endless, call), solver) for call in calls}


def _called_out(state: State, call: Call) -> State:
    course = decide(state, call, Recorded())
    if isinstance(course, Refusal):
        return state
    state = course.state
    return _called_out(state, casual.call(state)) if state.deal.phase == "calls" else state


def _elders_margin(state: State, solver: Solver) -> int:
    deal, waiting = state.deal, untold(state)
    elder, younger = (
        deal.points[seat] + total(waiting, seat) for seat in (deal.elder, deal.dealer)
    )
    shape = shape_of(holding(deal.hands[deal.elder]), holding(deal.hands[deal.younger]))
    stakes = first_lead(state.options, elder, younger)
    return stakes.ours - stakes.theirs + solver.value(shape, stakes)
