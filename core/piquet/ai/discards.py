"""What a discard is worth: the margin of the whole deal, over simulated draws.

The discards race on the same draws, with the declarations counted exactly and the play guessed.
The solver then measures how far off that guess is for each of the few that are left.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from itertools import chain, product
from random import Random
from statistics import fmean

from moviola.core.piquet.ai import casual
from moviola.core.piquet.ai.holdings import Holding, Rating, cards_of, holding, rater
from moviola.core.piquet.ai.shapes import Shape, shape_of
from moviola.core.piquet.ai.solver import Solver
from moviola.core.piquet.ai.stakes import Stakes, first_lead, payoffs
from moviola.core.piquet.model.cards import HAND_SIZE, PACK, TALON_SIZE, Cards, arranged
from moviola.core.piquet.model.declarations import SET_RANKS, groups
from moviola.core.piquet.model.options import Options
from moviola.core.piquet.model.state import State
from moviola.core.piquet.rules.checks import exchange_sizes
from moviola.core.piquet.rules.scoring import JUMP_AT, REPIQUE

# For each unit of effort: the draws tried by the end of each heat, and how many discards go on.
_HEATS = ((16, 40), (48, 14), (150, 7), (400, 4))
_SOLVED_DRAWS = 40
_SOLVER_WORK = 20_000

Appraiser = Callable[[Shape, Stakes], int]  # what the play is worth to elder


def judge(view: State, rng: Random, effort: int, also: Cards | None) -> dict[Cards, float]:
    """The best few discards and `also`, each with the margin that the mover can expect."""
    seat, options = view.mover, view.options
    guess, entered = partial(_guess, options), [] if also is None else [also]
    field = plausible(view.deal.hands[seat], exchange_sizes(view, seat), options)
    guessed: dict[Cards, list[int]] = defaultdict(list)
    draws: list[_Draw] = []
    for tried, places in _HEATS:
        fresh = [_Draw(view, rng) for _ in range(tried * effort - len(draws))]
        draws += fresh
        for cards in dict.fromkeys(field + entered):
            thrown = holding(cards)
            guessed[cards] += [draw.margin(thrown, guess) for draw in fresh]
        field = sorted(field, key=lambda cards: -sum(guessed[cards]))[:places]

    solver = Solver(options)
    errors: dict[Cards, list[int]] = {cards: [] for cards in field + entered}
    for at, draw in enumerate(draws[: _SOLVED_DRAWS * effort]):
        for cards, found in errors.items():
            found.append(draw.margin(holding(cards), solver.value) - guessed[cards][at])
        if solver.work > _SOLVER_WORK * effort:
            break
    return {cards: fmean(guessed[cards]) + fmean(errors[cards]) for cards in errors}


def plausible(hand: Cards, sizes: range, options: Options) -> list[Cards]:
    """Every discard from the bottom of the suits, with or without sparing a likely set."""
    ranks = [card[0] for card in hand]
    hopes = [rank for rank in SET_RANKS if options.sets and ranks.count(rank) >= 3]
    found: dict[Cards, None] = {}
    for spared in [], hopes:
        suits = groups("point", tuple([card for card in hand if card[0] not in spared]))
        bottoms = [[suit[kept:] for kept in range(len(suit) + 1)] for suit in suits]
        found |= dict.fromkeys(arranged(chain(*choice)) for choice in product(*bottoms))
    return [cards for cards in found if len(cards) in sizes]


def declarations(
    elder: tuple[Rating, ...], younger: tuple[Rating, ...], points: list[int], options: Options
) -> list[int]:
    """The points of elder and younger after their full calls: `scoring.reckoning`, in haste."""
    points, unopposed = points.copy(), None
    for elders, youngers in zip(elder, younger, strict=True):
        if elders[0] != youngers[0]:
            winner = elders < youngers
            points[winner] += (youngers if winner else elders)[1]
            if points[winner] >= JUMP_AT and not points[not winner]:
                unopposed = winner
    if unopposed is not None and options.repique != "off":
        stopped = options.repique == "shutout" and points[not unopposed]
        points[unopposed] += 0 if stopped else REPIQUE
    return points


def _guess(options: Options, shape: Shape, stakes: Stakes) -> int:
    """Elder takes the mean of two counts: elder's own winners, and all but younger's."""
    sure = winners = their_sure = their_winners = 0
    for suit in shape:
        sure += suit.sure
        winners += suit.winners
        their_sure += suit.turned.sure
        their_winners += suit.turned.winners
    own = min(winners, max(sure, HAND_SIZE - their_sure))
    grade = own + max(sure, HAND_SIZE - their_winners)
    by_grade = payoffs(options, stakes)
    return by_grade[-1 if grade == 2 * HAND_SIZE else grade]


class _Draw:
    """One way that the unseen cards may lie, with an opponent who discards by rule of thumb."""

    def __init__(self, view: State, rng: Random) -> None:
        deal, seat = view.deal, view.mover
        self._options, self._elder = view.options, seat == deal.elder
        self._taken = TALON_SIZE - len(deal.talon)
        self._rate = rater(view.options)
        self._points = [deal.points[deal.elder], deal.points[deal.younger]]
        self._hand = holding(deal.hands[seat])
        unseen = holding(PACK) & ~self._hand
        theirs = holding(deal.shown(1 - seat)) & unseen
        others = cards_of(unseen & ~theirs)
        cards = (*cards_of(theirs), *rng.sample(others, len(others)))
        self._theirs, self._talon = arranged(cards[:HAND_SIZE]), cards[HAND_SIZE:]
        self._exchanges: dict[int, tuple[Holding, Holding, tuple[Rating, ...]]] = {}

    def margin(self, thrown: Holding, play: Appraiser) -> int:
        size = thrown.bit_count()
        if size not in self._exchanges:
            self._exchanges[size] = self._exchange(size)
        drawn, theirs, their_calls = self._exchanges[size]
        ours = self._hand & ~thrown | drawn
        if self._elder:
            shape, calls = shape_of(ours, theirs), (self._rate(ours), their_calls)
        else:
            shape, calls = shape_of(theirs, ours), (their_calls, self._rate(ours))
        stakes = first_lead(self._options, *declarations(*calls, self._points, self._options))
        margin = stakes.ours - stakes.theirs + play(shape, stakes)
        return margin if self._elder else -margin

    def _exchange(self, size: int) -> tuple[Holding, Holding, tuple[Rating, ...]]:
        """What we draw for so many cards, and the hand and the calls that then face us."""
        if self._elder:
            ours, rest = self._talon[:size], self._talon[size:]
            sizes = range(self._options.younger_min, TALON_SIZE - size + 1)
        else:
            ours, rest = self._talon[self._taken :][:size], self._talon
            sizes = range(self._taken, self._taken + 1)
        thrown = casual.discard(self._theirs, sizes, self._options)
        theirs = holding(self._theirs + rest[: len(thrown)]) & ~holding(thrown)
        return holding(ours), theirs, self._rate(theirs)
