"""Mines a game's puzzles from self-play, and writes them beside its lessons.

The result is the same for any number of cores. docs/learning.md says how a puzzle is checked.
"""

import argparse
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from check_puzzle import Candidate, check
from msgspec import json
from msgspec.structs import replace

from moviola.core.game import State
from moviola.core.gosu.game import GAME as GOSU
from moviola.core.gosu.model import state as gosu
from moviola.core.gosu.model.moves import BATTLES_TO_WIN, Pass
from moviola.core.gosu.rules.setup import hand_size
from moviola.core.piquet.model import state as piquet
from moviola.core.piquet.rules.scoring import RUBICON
from moviola.core.registry import find_game
from moviola.replays.coach.hints import Advice, Thoroughness, advise
from moviola.replays.coach.mistakes import Choice
from moviola.replays.coach.review import choices
from moviola.replays.formats.text_files import parse_toml
from moviola.replays.lessons.lesson import PLAYERS, PUPIL, read_position
from moviola.replays.lessons.puzzle import Kind, Puzzle, puzzles_path
from moviola.replays.model.options import Overrides, configure
from moviola.replays.model.replay import Replay
from moviola.replays.play import start_game
from moviola.replays.play.host import Host
from moviola.replays.sheets.writer import write_sheet
from moviola.replays.story.story import Story
from moviola.replays.workers import Workers

QUICK_LOOK = Thoroughness(seed=100, effort=0.15)
# A search plays its games in batches, and stops after the one that gives it enough puzzles.
BATCHES, LARGEST_BATCH = 50, 200

ENDING_TRICKS = range(3, 7)
ENDING_SCORE = 70  # from here, an ending could reach the target before its last trick
NEAR_RUBICON = range(RUBICON - 16, RUBICON)
MOST_GOSU_MOVES = 50  # every legal move is weighed
VICTORY_CARDS = "Archivist", "Warchief", "Lich", "Triarch", "Garsh", "Fact", "Ideo"
EARLY = 0.45  # the top part of the deck


def is_exchange(view: piquet.State) -> bool:
    return view.deal.phase == "exchange"


def is_early_card(view: piquet.State) -> bool:
    return view.deal.phase == "play" and len(view.deal.hands[PUPIL]) > ENDING_TRICKS[-1]


def is_middle_lead(view: piquet.State) -> bool:
    return is_early_card(view) and not view.deal.trick and len(view.deal.hands[PUPIL]) <= 9


def is_ending(view: piquet.State) -> bool:
    return len(view.deal.hands[PUPIL]) in ENDING_TRICKS and max(view.scores) < ENDING_SCORE


def is_near_rubicon(view: piquet.State) -> bool:
    is_last_deal = view.deal_number == view.last_deal
    return is_last_deal and is_early_card(view) and min(view.scores) in NEAR_RUBICON


def has_few_moves(view: State) -> bool:
    return len(find_game("gosu").rules.legal(view)) <= MOST_GOSU_MOVES


def is_late_in_round(view: gosu.State) -> bool:
    pupil, teacher = view.players
    return not view.question and (teacher.passed or not pupil.tokens) and has_few_moves(view)


def where(is_wanted: Callable[[Any], bool]) -> Callable[[Replay], list[Choice]]:
    """Picks the pupil's decisions in a game by what the pupil could see."""
    return lambda replay: [it for it in choices(Story(replay, PUPIL)) if is_wanted(it.view)]


def before_victory(replay: Replay) -> list[Choice]:
    """The last decisions of a game that a card won. Those are rare, so both seats' are used."""
    if max(replay.timeline.state.scores) == BATTLES_TO_WIN:
        return []
    return [it for it in choices(Story(replay))[-6:] if has_few_moves(it.view)]


class Search(NamedTuple):
    """Where to look, and how many puzzles to find there for each idea."""

    rules: str
    decisions: Callable[[Replay], list[Choice]]
    wanted: Mapping[str, int]
    most_games: int
    only_mistakes: bool = False  # only where the casual bot went wrong, for harder puzzles
    only_kind: Kind | None = None
    early_cards: Collection[str] = ()  # Gosu cards to shuffle into the top of the deck


SEARCHES = {
    "piquet": {
        "exchanges": Search(
            "picchetto", where(is_exchange), {"take-all": 18, "keep-point": 18}, 500
        ),
        "sets": Search("rubicon", where(is_exchange), {"keep-set": 18}, 500),
        "early cards": Search(
            "picchetto",
            where(is_early_card),
            {"force-out": 14, "cash": 8, "guard": 12, "keep-winner": 8},
            300,
        ),
        "throw-ins": Search("picchetto", where(is_middle_lead), {"throw-in": 12}, 5_000),
        "endings": Search(
            "picchetto",
            where(is_ending),
            {"cash": 16, "guard": 16, "keep-winner": 12},
            1_500,
        ),
        "last deals": Search("rubicon", where(is_near_rubicon), {"rubicon": 18}, 1_000),
        "missed cards": Search(
            "picchetto", where(is_early_card), {"force-out": 16, "cash": 8, "guard": 12}, 500, True
        ),
        "missed endings": Search(
            "picchetto", where(is_ending), {"cash": 8, "guard": 8, "force-out": 2}, 3_000, True
        ),
    },
    "gosu": {
        "battles": Search(
            "gosu",
            where(is_late_in_round),
            {"win-battle": 24, "win-cheaply": 16, "concede-battle": 14, "use-tokens": 10},
            1_500,
        ),
        "victories": Search(
            "gosu",
            before_victory,
            {"stop-victory": 12, "go-for-victory": 16},
            30_000,
            early_cards=VICTORY_CARDS,
        ),
        "plays in a battle": Search(
            "gosu", where(is_late_in_round), {"win-battle": 12}, 1_500, only_kind="battle"
        ),
    },
}


def stacked_deal(early_cards: Collection[str], seed: int) -> Host:
    rng, start = Random(seed), GOSU.rules.start(GOSU.rules.rule_set("gosu"), len(PLAYERS))
    deck = sorted(
        start.cards.pack, key=lambda it: rng.random() * (EARLY if it in early_cards else 1)
    )
    seats = {name: {"hand": [deck.pop(0) for _ in range(hand_size(start))]} for name in PLAYERS}
    sheet = {"advantage": PLAYERS[PUPIL], "deck": deck, "seat": seats}
    position = read_position(find_game("gosu"), sheet)
    return start_game.fork(position, position.timeline.steps, {}, seed)


def self_play(game_name: str, search: Search, seed: int) -> Replay:
    game = find_game(game_name)
    if search.early_cards:
        host = stacked_deal(search.early_cards, seed)
    else:
        host = start_game.new(game, *configure(game, Overrides(search.rules, {})), PLAYERS, seed)
    host.play_on(dict.fromkeys(range(len(PLAYERS)), game.ai.bots["casual"]))
    return host.replay


def sheet_up_to(replay: Replay, step: int) -> dict[str, Any]:
    """The position after that step, with little of what led to it. The pupil is to move."""
    timeline = replay.timeline
    players = PLAYERS if timeline.states[step].to_move == PUPIL else PLAYERS[::-1]
    position = Replay.empty(replay.game, replace(replay.header, players=players))
    for start in range(step, 0, -1):
        if start == timeline.end_of_move(start) and (
            opening := replay.game.record.opening_events(timeline.states[start])
        ):
            position.timeline.extend([*opening, *timeline.events[start:step]])
            break
    sheet = parse_toml(write_sheet(position))
    return {key: value for key, value in sheet.items() if key not in ("game", "players", "cards")}


def kind_of(view: object, advice: Advice) -> Kind:
    if isinstance(view, piquet.State):
        if is_exchange(view):
            return "exchange"
        return "ending" if not is_early_card(view) else "reply" if view.deal.trick else "lead"
    assert advice.why
    assert advice.idea
    if advice.idea.id in ("stop-victory", "go-for-victory"):
        return "threat" if advice.idea.id == "stop-victory" else "victory"
    return "pass" if Pass() in (advice.best, advice.why.rival) else "battle"


def candidates_in(game_name: str, search_name: str, seed: int) -> list[Candidate]:
    """The decisions in one game where a quick look finds an idea, and a mistake to make."""
    search, found = SEARCHES[game_name][search_name], []
    replay = self_play(game_name, search, seed)
    for choice in search.decisions(replay):
        view = choice.view
        advice = advise(replay.game, view, QUICK_LOOK)
        if not (isinstance(advice, Advice) and advice.idea and advice.idea.id in search.wanted):
            continue
        worths = {each.move: each.worth for each in advice.moves}
        best = worths[advice.best]
        worse = worths.get(choice.move, best) if search.only_mistakes else min(worths.values())
        is_mistake = best - worse >= replay.game.ai.coach_for(view).stake.mistake
        if is_mistake and search.only_kind in (None, kind := kind_of(view, advice)):
            sheet = sheet_up_to(replay, choice.step - 1)
            found.append(Candidate(game_name, sheet, kind, advice.idea.id))
    return found


def first_puzzle(candidates: list[Candidate]) -> list[Puzzle | str]:
    """The outcome of each check, up to the first puzzle: two from one game would be too alike."""
    outcomes = []
    for candidate in candidates:
        outcomes.append(check(candidate))
        if isinstance(outcomes[-1], Puzzle):
            break
    return outcomes


def mine(game_name: str, search_name: str, workers: Workers) -> Iterator[Puzzle]:
    search, dropped = SEARCHES[game_name][search_name], Counter[str]()
    lacking = Counter(search.wanted)
    seeds = count(100_000 * [*SEARCHES[game_name]].index(search_name))  # each search has its own
    games = spare = 0
    while +lacking and games < search.most_games:
        batch = [next(seeds) for _ in range(min(search.most_games // BATCHES, LARGEST_BATCH))]
        games += len(batch)
        by_game = list(workers.map(partial(candidates_in, game_name, search_name), batch))
        # The rarest ideas get the first chance in each game.
        wanted = [
            sorted((it for it in found if lacking[it.idea] > 0), key=lambda it: -lacking[it.idea])
            for found in by_game
        ]
        for outcomes in workers.map(first_puzzle, wanted):
            for outcome in outcomes:
                if isinstance(outcome, str):
                    dropped[outcome] += 1
                elif lacking[outcome.idea.id] > 0:
                    lacking[outcome.idea.id] -= 1
                    yield outcome
                else:
                    spare += 1
        print(f"  {search_name}: {games} games, lacking {dict(+lacking)}", flush=True)
    kept = sum(search.wanted.values()) - lacking.total()
    totals = f"{kept} kept, {spare} not needed, {dropped.total()} dropped"
    print(f"{search_name}: {games} games, {totals}")
    for fault, times in dropped.most_common():
        print(f"{times:>6}  {fault}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=SEARCHES)
    parser.add_argument("--search", action="append", help="only this one; it needs --output")
    parser.add_argument("--output", type=Path, help="by default, the game's own puzzles")
    parser.add_argument("--jobs", type=int, default=0)
    asked = parser.parse_args()
    if asked.search and not asked.output:
        parser.error("--search needs --output, so that the other puzzles are not lost")
    with Workers(asked.jobs) as workers:
        names = asked.search or SEARCHES[asked.game]
        puzzles = [puzzle for name in names for puzzle in mine(asked.game, name, workers)]
    path = asked.output or puzzles_path(find_game(asked.game))
    path.write_bytes(json.Encoder().encode_lines(puzzles))


if __name__ == "__main__":
    import mine_puzzles  # the workers must find the functions under the module's own name

    mine_puzzles.main()
