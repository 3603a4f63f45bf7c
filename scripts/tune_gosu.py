"""Plays a Gosu card set with casual bots at each size of table, and prints how it is balanced.

python scripts/tune_gosu.py [--games 2000] [--seed 1] [--players 2 3 4] [--cards FILE] [--by-card]
"""

import argparse
from collections import Counter
from pathlib import Path
from typing import Any

from msgspec import Struct

from moviola.core.gosu.game import GAME
from moviola.core.gosu.model.options import Options
from moviola.core.registry import find_game
from moviola.replays.model.header import Header
from moviola.replays.model.replay import Replay
from moviola.replays.sheets.gosu.kit import KIT
from moviola.replays.sheets.kit import Figures
from moviola.replays.study.simulation import simulate


def play(options: Options, players: int, games: int, seed: int) -> Counter[Any]:
    game, names = find_game("gosu"), tuple("ABCD"[:players])
    header = Header[Struct]("gosu", "gosu", names, options, dict.fromkeys(names, "casual"))
    results = simulate(Replay.empty(game, header), games, seed, jobs=1)
    return sum((result.tally for result in results), Counter[Any]())


def markdown(table: Figures) -> str:
    lines = [table.columns.values(), ["---"] * len(table.columns)]
    lines += [[str(row[key]) for key in table.columns] for row in table.rows]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def idle(options: Options, counts: Counter[Any]) -> str:
    designs = options.cards.designs
    unplayed = [card.name for card in designs if not counts["card", card.name, "armies"]]
    unfired = [
        f"{card.name} ({power.when})"
        for card in designs
        for index, power in enumerate(card.powers)
        if power.when != "always" and not counts["fired", card.name, index]
    ]
    victories = {card.name: wins for card in designs if (wins := counts["victories", card.name])}
    return f"never played: {unplayed}\nnever fired: {unfired}\nvictories by a card: {victories}\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--players", type=int, nargs="+", choices=GAME.seats, default=GAME.seats)
    parser.add_argument("--cards", type=Path, help="a card set; by default the built-in one")
    parser.add_argument("--by-card", action="store_true", help="add a row for each design")
    args = parser.parse_args()
    options = GAME.rules.rule_set("gosu")
    if args.cards:
        options = KIT.with_cards(options, args.cards)
    for players in args.players:
        counts = play(options, players, args.games, args.seed)
        print(f"## {players} players, {args.games} games\n")
        for table in KIT.figures(options, counts):
            if table.key != "cards" or args.by_card:
                print(markdown(table))
        print(idle(options, counts), flush=True)


if __name__ == "__main__":
    main()
