"""A player's record, from a library of made-up games."""

import json

import pytest
from msgspec.structs import replace

from moviola.replays.coach import practice
from moviola.replays.coach.practice import WinRecord
from moviola.replays.library import saved_games
from moviola.replays.store.cache import cache_path
from moviola.replays.store.folders import cache_folder, games_folder
from moviola.replays.store.loading import load
from moviola.replays.workers import Workers
from tests.replays.coach.blunders import LAST_BATTLE

WON = LAST_BATTLE.replace('["pass"]', '["play Colossus", "pass"]')


@pytest.fixture
def entries():
    games_folder().mkdir(parents=True)
    sheets = [LAST_BATTLE, WON, WON.replace("Bruno", "Carla"), WON.replace("Ada", "Dino"), "torn"]
    for number, sheet in enumerate(sheets):
        (games_folder() / f"{number}.toml").write_text(sheet)
    return list(saved_games.entries(sorted(saved_games.saved_games())))


def recent(entries, workers=None):
    return list(practice.recent_games(entries, "ada", workers or Workers(1)))


def losses(game):
    return {mistake.step: mistake.stake.gain for mistake in game.mistakes}


def test_wins_are_counted_by_opponent_in_ones_own_games(entries):
    assert practice.wins(entries, "ada") == [
        WinRecord("gosu", ("Bruno",), 1, 2),
        WinRecord("gosu", ("Carla",), 1, 1),
    ]


def test_a_forked_game_counts_as_neither_won_nor_played(entries):
    """Ada lost one game to Bruno and won one. Forks of those and of the others add nothing."""
    originals = [entry for entry in entries if entry.players == ("Ada", "Bruno")]
    forks = [replace(entry, origin=(entry.path.name, 1)) for entry in entries]

    assert practice.wins([*originals, *forks], "ada") == [WinRecord("gosu", ("Bruno",), 1, 2)]


def test_loss_per_decision_is_what_the_mistakes_cost(entries):
    games = recent(entries)

    assert [losses(game) for game in games] == [{2: 100}, {}, {}]
    decisions = sum(game.performance.decisions for game in games)
    assert practice.overall(games).cost_per_decision == 100 / decisions
    assert sum(len(game.missed_ideas) for game in games) == 1


def test_the_cache_spares_the_review(entries):
    recent(entries)
    (closed := Workers(1)).close()

    assert [losses(game) for game in recent(entries, closed)] == [{2: 100}, {}, {}]


def test_a_mark_outlasts_the_cache_and_a_new_name_for_the_file(entries):
    assert recent(entries)[0].corrected() == set()
    practice.mark_corrected(load(entries[0].path), 0, 2)
    cache_path().unlink()
    moved = entries[0].path.rename(games_folder() / "moved.toml")

    assert recent(saved_games.entries([moved]))[0].corrected() == {2}


def test_marks_in_the_cache_of_an_earlier_release_are_carried_over(entries):
    decisions = recent(entries)[0].performance.decisions
    (reviews := cache_folder() / "reviews").mkdir()

    def old_review(name, decisions, mended):
        review = {"decisions": decisions, "losses": {"2": 100.0}, "mended": mended}
        (reviews / f"{name}.json").write_text(json.dumps(review))

    old_review("other-seat-1", decisions, [2])
    old_review("other-game-0", decisions + 1, [2])
    old_review("unmarked-0", decisions + 1, [])
    assert recent(entries)[0].corrected() == set()

    old_review("this-game-0", decisions, [2])
    assert recent(entries)[0].corrected() == {2}
    assert {path.stem for path in reviews.iterdir()} == {"other-seat-1", "other-game-0"}
    assert recent(entries)[0].corrected() == {2}
