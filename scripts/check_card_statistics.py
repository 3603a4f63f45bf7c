"""Checks `simulate gosu` on card sets whose true effects are known, and fails if it is wrong.

python scripts/check_card_statistics.py [--runs 2] [--jobs N]
"""

import argparse
import sys
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from moviola.core.gosu.model.cards import CLANS, Card, CardSet
from moviola.core.gosu.model.options import built_in, rule_set
from moviola.core.gosu.model.power_vocabulary import Bury, Draw, Effect, Power
from moviola.core.registry import find_game
from moviola.replays.model.header import Header
from moviola.replays.model.replay import Replay
from moviola.replays.simulation.bot_games import Simulation

GAMES = 2000
STRONG, USELESS, TRIPLED = "Riddler", "Taxman", "Scribe"
CLEAR = "stronger", "weaker"

Report = dict[str, Any]


def play(new: CardSet, old: CardSet, games: int, seed: int, jobs: int) -> Report:
    ours, theirs = (replace(rule_set("gosu"), cards=cards) for cards in (new, old))
    header = Header[Struct]("gosu", "gosu", ("A", "B"), ours, dict.fromkeys("AB", "casual"))
    return Simulation(Replay.empty(find_game("gosu"), header), theirs).run(games, seed, jobs)


def on_entering(effect: Effect) -> tuple[Power, ...]:
    return (Power("enter", (effect,)),)


def planted() -> CardSet:
    powers = {
        STRONG: on_entering(Draw(amount=4)),
        USELESS: on_entering(Bury()),
        TRIPLED: on_entering(Draw(amount=3, behind=6)),
    }
    designs = (replace(c, powers=powers.get(c.name, c.powers)) for c in built_in().designs)
    return CardSet(designs=tuple(designs))


def equals(stride: int) -> CardSet:
    """A set whose cards of a level differ only by clan, so that every true effect is zero.

    Each stride assigns the clans differently, so that the games differ.
    """
    designs = (
        Card(f"Goblin {level}-{n}", CLANS[n // stride % 5], level, powers=on_entering(Draw()))
        for level in (1, 2, 3)
        for n in range(25)
    )
    return CardSet(designs=tuple(designs))


def finds_what_is_planted(seed: int, jobs: int) -> bool:
    report = play(planted(), built_in(), GAMES, seed, jobs)
    cards = {card["name"]: card for card in report["cards"]}
    changes = {card["name"]: card for card in report["changes"]["cards"]}
    print(f"Planted cards, {GAMES} games, seed {seed}")
    for name in STRONG, USELESS, TRIPLED:
        card, change = cards[name], changes[name]
        print(
            f"  {name}: effect {card['effect']} {card['interval']} {card['flag']};",
            f"change {change['effect']} {change['interval']} {change['verdict']}",
        )
    print("  all flags:", {name: card["flag"] for name, card in cards.items() if card["flag"]})
    found = cards[STRONG]["flag"], cards[USELESS]["flag"], changes[STRONG]["verdict"]
    return found in (("strong", "idle", "stronger"), ("strong", "weak", "stronger"))


def sees_no_change_in_the_same_set(jobs: int) -> bool:
    backwards = replace(built_in(), designs=built_in().designs[::-1])
    changes = play(backwards, built_in(), GAMES // 4, 1, jobs)["changes"]
    flags = len(changes["cards"]) + sum(each["clear"] for each in changes["balance"].values())
    print(f"The set against itself, listed backwards, {GAMES // 4} games")
    print(f"  {flags} flags; another winner in {changes['other_winner']}%")
    return not flags and not changes["other_winner"]


def flags_few_equal_cards(runs: int, jobs: int) -> bool:
    reports = [play(equals(1), equals(5), GAMES // 5, seed, jobs) for seed in range(runs)]
    tables = {
        "effects": [report["cards"] for report in reports],
        "changes": [report["changes"]["cards"] for report in reports],
    }
    print(f"Equal cards, {runs} runs of {GAMES // 5} games")
    kept = True
    for title, found in tables.items():
        held = [low <= 0 <= high for cards in found for low, high in (c["interval"] for c in cards)]
        alarms = sum(any(c.get("flag") or c.get("verdict") in CLEAR for c in t) for t in found)
        share = sum(held) / len(held)
        print(f"  {title}: {share:.1%} of {len(held)} intervals hold 0; {alarms} runs flag a card")
        kept &= share >= 0.92 and alarms <= 1 + runs // 10
    return kept


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=2, help="with planted cards")
    parser.add_argument("--jobs", type=int, default=0)
    asked = parser.parse_args()
    passed = [
        *(finds_what_is_planted(seed, asked.jobs) for seed in range(1, asked.runs + 1)),
        sees_no_change_in_the_same_set(asked.jobs),
        flags_few_equal_cards(4 * asked.runs, asked.jobs),
    ]
    print("Passed" if all(passed) else "FAILED")
    return not all(passed)


if __name__ == "__main__":
    sys.exit(main())
