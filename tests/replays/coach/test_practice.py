"""A player's record, from a library of made-up games."""

import pytest
from msgspec.structs import replace

from moviola.replays.coach import practice
from moviola.replays.coach.practice import Tally
from moviola.replays.store import library
from moviola.replays.store.folders import games_folder
from moviola.replays.store.index import index_path
from moviola.replays.workers import Workers
from tests.replays.coach.blunders import LAST_BATTLE

WON = LAST_BATTLE.replace('["pass"]', '["play Colossus", "pass"]')


@pytest.fixture
def entries():
    games_folder().mkdir(parents=True)
    sheets = [LAST_BATTLE, WON, WON.replace("Bruno", "Carla"), WON.replace("Ada", "Dino"), "torn"]
    for number, sheet in enumerate(sheets):
        (games_folder() / f"{number}.toml").write_text(sheet)
    return list(library.entries(sorted(library.saved_games())))


def recent(entries, workers=None):
    return list(practice.recent_games(entries, "ada", workers or Workers(1)))


def test_wins_are_counted_by_opponent_in_ones_own_games(entries):
    assert practice.wins(entries, "ada") == [
        Tally("gosu", ("Bruno",), 1, 2),
        Tally("gosu", ("Carla",), 1, 1),
    ]


def test_a_forked_game_counts_as_neither_won_nor_played(entries):
    """Ada lost one game to Bruno and won one. Forks of those and of the others add nothing."""
    originals = [entry for entry in entries if entry.players == ("Ada", "Bruno")]
    forks = [replace(entry, origin=(entry.path.name, 1)) for entry in entries]

    assert practice.wins([*originals, *forks], "ada") == [Tally("gosu", ("Bruno",), 1, 2)]


def test_loss_per_decision_is_what_the_mistakes_cost(entries):
    games = recent(entries)

    assert [game.findings.losses for game in games] == [{2: 100}, {}, {}]
    decisions = sum(game.findings.decisions for game in games)
    assert practice.loss_per_decision(games) == 100 / decisions


def test_the_cache_spares_the_review_and_may_be_spoilt_or_deleted(entries):
    recent(entries)[0].mend(2)
    (closed := Workers(1)).close()

    assert recent(entries, closed)[0].findings.mended == {2}
    spoilt, *others = index_path().with_name("reviews").iterdir()
    spoilt.write_text("{")
    for other in others:
        other.unlink()
    assert [game.findings.losses for game in recent(entries)] == [{2: 100}, {}, {}]
