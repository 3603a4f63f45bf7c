"""Times the Piquet solver with an empty cache, beside two baselines that must agree with it.

Each search finds the value of every card that elder may lead.
"""

from collections.abc import Callable
from functools import cache
from itertools import groupby
from random import Random
from statistics import median
from time import process_time

from moviola.core.piquet.ai.payoffs import Goal, PlayScore, after_trick
from moviola.core.piquet.ai.solver import Solver
from moviola.core.piquet.model.cards import (
    HAND_SIZE,
    PACK,
    SUITS,
    Card,
    Cards,
    arranged,
    beats,
    without,
)
from moviola.core.piquet.model.options import PICCHETTO, RULE_SETS, Options
from moviola.core.piquet.model.state import Deal, State

Search = Callable[[State], dict[Card, int]]
Suits = tuple[tuple[bool, ...], ...]  # from the top down, whether each card is the leader's


def positions(options: Options, size: int, count: int, seed: int, points: int) -> list[State]:
    """Random hands of that size, with the earlier tricks divided and elder on `points`."""
    rng, gone, tables = Random(seed), HAND_SIZE - size, []
    for _ in range(count):
        cards = rng.sample(PACK, 2 * size)
        hands = arranged(cards[:size]), arranged(cards[size:])
        deal = Deal(1, "play", hands, (), won=(gone // 2, gone - gone // 2), points=(points, 0))
        tables.append(State(options, deal, to_move=0))
    return tables


def solver(state: State) -> dict[Card, int]:
    return Solver(state.options).values(state)


def opening(state: State) -> PlayScore:
    return PlayScore(len(state.deal.hands[0]), state.deal.won[0], 0, 0)


@cache
def gather(options: Options, score: PlayScore, held: bool) -> tuple[int, PlayScore]:
    """The trick's points and the next score. Totals are dropped, as no pique is near."""
    after = after_trick(options, score, held)
    ours, theirs = (after.ours, 0) if after.left else Goal(options).points(after)
    return (ours - theirs) * (1 if after.left or after.elder else -1), PlayScore(
        after.left, after.won, 0, 0
    )


def minimax(state: State) -> dict[Card, int]:
    """Every card against every reply, with a memo."""

    def lead(card: Card, ours: Cards, theirs: Cards, score: PlayScore) -> int:
        margins = []
        for reply in [reply for reply in theirs if reply[1] == card[1]] or theirs:
            held, hands = not beats(reply, card), (without(ours, card), without(theirs, reply))
            gain, after = gather(state.options, score, held)
            margins.append(
                gain + best(*hands, after) if held else -gain - best(*hands[::-1], after)
            )
        return min(margins)

    @cache
    def best(ours: Cards, theirs: Cards, score: PlayScore) -> int:
        return max((lead(card, ours, theirs, score) for card in ours), default=0)

    hands = state.deal.hands
    return {card: 1 + lead(card, *hands, opening(state)) for card in hands[0]}


def textbook(state: State) -> dict[Card, int]:
    """Suits reduced to their owners and sorted, one card of each run, and stored bounds."""
    bounds: dict[tuple[Suits, PlayScore], tuple[int, int]] = {}

    def runs(suits: Suits, owner: bool) -> list[tuple[int, int]]:
        return [
            (suit, next(places))
            for suit, owners in enumerate(suits)
            for whose, places in groupby(range(len(owners)), owners.__getitem__)
            if whose == owner
        ]

    def holds(suits: Suits, led: tuple[int, int], score: PlayScore, margin: int) -> bool:
        replies = runs(suits, False)
        for reply in [reply for reply in replies if reply[0] == led[0]] or replies:
            held = reply[0] != led[0] or reply[1] > led[1]
            gain, after = gather(state.options, score, held)
            rest = tuple(
                sorted(
                    tuple(o == held for at, o in enumerate(owners) if (s, at) not in (led, reply))
                    for s, owners in enumerate(suits)
                )
            )
            if reaches(rest, after, margin - gain if held else 1 - margin - gain) != held:
                return False
        return True

    def reaches(suits: Suits, score: PlayScore, margin: int) -> bool:
        low, high = bounds.get((suits, score), (-100, 100) if score.left else (0, 0))
        if not low < margin <= high:
            return margin <= low
        reached = any(holds(suits, led, score, margin) for led in runs(suits, True))
        bounds[suits, score] = (margin, high) if reached else (low, margin - 1)
        return reached

    ours, theirs = state.deal.hands
    by_suit = [[card for card in arranged(ours + theirs) if card[1] == suit] for suit in SUITS]
    suits = tuple(tuple(card in ours for card in cards) for cards in by_suit)

    def value(card: Card) -> int:
        suit, low, high = SUITS.index(card[1]), -100, 100
        while low < high:
            middle = (low + high + 1) // 2
            if holds(suits, (suit, by_suit[suit].index(card)), opening(state), middle):
                low = middle
            else:
                high = middle - 1
        return low

    return {card: 1 + value(card) for card in ours}


def timed(search: Search, tables: list[State]) -> tuple[list[float], list[dict[Card, int]]]:
    milliseconds, answers = [], []
    for state in tables:
        start = process_time()
        answers.append(search(state))
        milliseconds.append(1000 * (process_time() - start))
    return milliseconds, answers


def report(title: str, tables: list[State], baseline: Search | None = None) -> None:
    times, answers = timed(solver, tables)
    line = f"  {title:<34} median {median(times):6.2f} ms, worst {max(times):6.1f} ms"
    if baseline:
        slow, expected = timed(baseline, tables)
        if answers != expected:
            raise SystemExit(f"{title}: the solver and {baseline.__name__} disagree")
        ratio = median(slow) / median(times)
        line += f"; {baseline.__name__} {median(slow):.0f} ms, {ratio:.0f} times as long"
    print(line, flush=True)


def compare() -> None:
    def deals(options: Options, size: int = HAND_SIZE, points: int = 5) -> list[State]:
        return positions(options, size, 100, 1, points)

    print("The Piquet solver")
    report("picchetto, 6 cards", deals(PICCHETTO, 6), minimax)
    report("picchetto, whole deal", deals(PICCHETTO), textbook)
    report("picchetto, elder on 24", deals(PICCHETTO, points=24))
    report("classic, whole deal", deals(RULE_SETS["classic"]))
    report("classic, elder on 24 to nothing", deals(RULE_SETS["classic"], points=24))
