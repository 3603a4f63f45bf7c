"""Learns core/piquet/ai/learned.toml again. It takes a few minutes for each part.

`forecast` fits the network that forecasts tricks to solved deals. `deals` records the self-play
from which the worth of a score is reckoned; the bot that plays it uses what was learned before.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from math import fsum, prod, sqrt
from random import Random
from typing import Any

import msgspec
import tomlkit
from msgspec.structs import replace

from moviola.core.events import Proceed, Refusal
from moviola.core.piquet.ai import casual_bot
from moviola.core.piquet.ai.bots import strong
from moviola.core.piquet.ai.discard_sampler import plausible_discards
from moviola.core.piquet.ai.learned_data import FILE, Learned, deals_key, learned
from moviola.core.piquet.ai.player_habits import ROLES, discard_traits
from moviola.core.piquet.ai.suit_patterns import PATTERNS, Patterns, SuitPattern, patterns_of
from moviola.core.piquet.ai.trick_forecast import FORECASTS, ONE, UNITS, forecast
from moviola.core.piquet.ai.trick_search import TrickSearch
from moviola.core.piquet.dispatch import decide
from moviola.core.piquet.knowledge.card_sets import BIT, card_set, cards_of, suits_of
from moviola.core.piquet.model.bit_sets import CardSet
from moviola.core.piquet.model.cards import HAND_SIZE, PACK, arranged
from moviola.core.piquet.model.moves import Join, PiquetMove
from moviola.core.piquet.model.options import ELDER_MAX, PICCHETTO, RUBICON, Options
from moviola.core.piquet.model.state import Deal, State

SOLVED, HELD_OUT = 150_000, 5_000
EPOCHS, RATE = 20, 0.02
DEALS, EFFORT = 700, 0.5  # deals with sets and as many without; and the bot's effort
SWAPS, SWAP_RATE = 150_000, 0.05
RARE = 200  # drop a number of tricks that follows a forecast less than once in this many

Solved = list[tuple[Patterns, int]]


def solved_deals(rng: Random) -> Iterator[tuple[Patterns, int]]:
    """Random deals with elder's tricks. Some discards are poor, as many that the bot tries are."""
    tricks = TrickSearch(last=1)
    while True:
        pack, options = rng.sample(PACK, len(PACK)), rng.choice([PICCHETTO, RUBICON])
        hands: list[CardSet] = []
        talon = pack[2 * HAND_SIZE :]
        for cards in pack[:HAND_SIZE], pack[HAND_SIZE : 2 * HAND_SIZE]:
            hand, most = arranged(cards), len(talon) if hands else ELDER_MAX
            thrown = casual_bot.discard(hand, range(most + 1), options)
            if rng.random() < 0.4:
                thrown = rng.choice(plausible_discards(hand, range(3, most + 1), options))
            hands.append(card_set(hand) & ~card_set(thrown) | card_set(talon[: len(thrown)]))
            del talon[: len(thrown)]
        patterns = patterns_of(*hands)
        yield patterns, (tricks.grade(patterns, 2 * HAND_SIZE - 1) + 1) // 2


def fitted(deals: Solved, rng: Random) -> dict[SuitPattern, int]:
    """Fit the weights by gradient descent, starting from random mixtures of each side's winners."""

    def first_guess(suit: SuitPattern, mixture: list[float]) -> float:
        counts = suit.sure - 1, suit.winners - 2, 1 - suit.turned.sure, 2 - suit.turned.winners
        return fsum(share * count for share, count in zip(mixture, counts, strict=True))

    mixtures = [[rng.uniform(-0.2, 0.28) for _ in range(4)] for _ in range(UNITS)]
    weights = {suit: [first_guess(suit, each) for each in mixtures] for suit in PATTERNS.values()}
    for epoch in range(EPOCHS):
        rng.shuffle(deals)
        for patterns, tricks in deals:
            rows = [weights[suit] for suit in patterns]
            units = list(map(fsum, zip(*rows, strict=True)))
            guess = HAND_SIZE / 2 + fsum([-1 if u < -1 else 1 if u > 1 else u for u in units])
            step = RATE * (1 - epoch / EPOCHS) * (tricks - min(max(guess, 0), HAND_SIZE))
            for at in [at for at, unit in enumerate(units) if -1 < unit < 1]:
                for row in rows:
                    if -2 < row[at] + step < 2:
                        row[at] += step
    return {
        suit: int.from_bytes(min(max(round(ONE * (weight + 2)), 0), 4 * ONE - 1) for weight in row)
        for suit, row in weights.items()
    }


def learn_forecast(known: Learned) -> Learned:
    rng = Random(0)
    source = solved_deals(rng)
    held_out, deals = ([next(source) for _ in range(count)] for count in (HELD_OUT, SOLVED))
    weights = fitted(deals, rng)
    counts = [[0] * (HAND_SIZE + 1) for _ in range(FORECASTS)]
    for patterns, tricks in deals:
        counts[forecast(patterns, weights)][tricks] += 1
    counts = [[count * (count * RARE > sum(row)) for count in row] for row in counts]
    for at, row in enumerate(counts):
        row[min(max(at // 4 - 1, 0), HAND_SIZE)] += not any(row)
    means = [sum(tricks * count for tricks, count in enumerate(row)) / sum(row) for row in counts]
    misses = [(means[forecast(patterns, weights)] - tricks) ** 2 for patterns, tricks in held_out]
    print(f"forecast: {sqrt(fsum(misses) / HELD_OUT):.2f} tricks out (rms) on {HELD_OUT} new deals")
    lines = "".join(f"{row:0{2 * UNITS}x}\n" for row in weights.values())
    return replace(known, weights=lines, tricks=[" ".join(map(str, row)) for row in counts])


def after(table: State, move: PiquetMove, rng: Random) -> State:
    result = decide(table, move, rng)
    assert not isinstance(result, Refusal)
    return result.state


def self_play(options: Options, rng: Random) -> Deal:
    """The first deal of a long partie, with seat 0 as elder.

    A discard is chosen from one's own cards alone. The play is with open hands, to save time.
    """
    table = State(replace(options, target=0, deals=12))
    for move in Join(dealer=1), Proceed():
        table = after(table, move, rng)
    while table.to_move is not None:
        table = after(table, strong(table, rng, EFFORT), rng)
    return table.deal


def throws(deals: list[Deal], seat: int, rng: Random) -> dict[str, float]:
    """Odds that favour each real discard over the same one with a card swapped."""

    def traits_of(held: CardSet, thrown: CardSet) -> list[str]:
        return [
            each for suit in map(discard_traits, suits_of(held), suits_of(thrown)) for each in suit
        ]

    odds: dict[str, float] = defaultdict(lambda: 1.0)
    exchanges = [(card_set(deal.played_by(seat)), card_set(deal.discards[seat])) for deal in deals]
    for at, (held, thrown) in enumerate(rng.choices([e for e in exchanges if e[1]], k=SWAPS)):
        swap = BIT[rng.choice(cards_of(held))] | BIT[rng.choice(cards_of(thrown))]
        real, other = traits_of(held, thrown), traits_of(held ^ swap, thrown ^ swap)
        for_real, for_other = (prod(odds[trait] for trait in each) for each in (real, other))
        step = 1 + SWAP_RATE * (1 - at / SWAPS) * for_other / (for_real + for_other)
        for trait in real:
            odds[trait] *= step
        for trait in other:
            odds[trait] /= step
    return {trait: float(f"{odds[trait]:.2g}") for trait in sorted(odds)}


def learn_deals(known: Learned) -> Learned:
    def line(deal: Deal) -> str:
        won = int("".join(str(1 - trick.winner) for trick in deal.tricks), 2)
        elder, younger = (int(card_set(deal.played_by(seat))) for seat in (0, 1))
        return f"{elder:08x} {younger:08x} {won:03x}\n"

    played = {
        deals_key(options.sets): [self_play(options, Random(at * DEALS + n)) for n in range(DEALS)]
        for at, options in enumerate([PICCHETTO, RUBICON])
    }
    every = [deal for deals in played.values() for deal in deals]
    return replace(
        known,
        deals={name: "".join(map(line, deals)) for name, deals in played.items()},
        throws={role: throws(every, seat, Random(seat)) for seat, role in enumerate(ROLES)},
    )


def for_toml(value: Any) -> Any:
    """A text of several lines is written as several lines."""
    if isinstance(value, dict):
        return {key: for_toml(inner) for key, inner in value.items()}
    if isinstance(value, str) and "\n" in value:
        return tomlkit.string(value, multiline=True)
    return value


if __name__ == "__main__":
    parts = {"forecast": learn_forecast, "deals": learn_deals}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    text = tomlkit.dumps(for_toml(msgspec.to_builtins(parts[parser.parse_args().part](learned()))))
    FILE.write_text(f"# Written by scripts/learn_piquet.py.\n{text}", encoding="utf-8")
