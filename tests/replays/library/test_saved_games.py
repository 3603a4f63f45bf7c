"""The library referees a file once at most, and only if it has to."""

import os

import pytest

from moviola.replays.library import saved_games
from moviola.replays.library.entry import entry_from_first_line, has_ended
from moviola.replays.library.index import read_game
from moviola.replays.store import folders
from moviola.replays.store.cache import cache_path
from tests.games import TABLES, recorded


def shelve(name, text, age=0):
    path = folders.games_folder() / f"{name}.jsonl"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    os.utime(path, (10**9 - age, 10**9 - age))
    return path


@pytest.fixture
def refereed(monkeypatch):
    names = []
    monkeypatch.setattr(
        saved_games,
        "read_game",
        lambda stamp: names.append(stamp.name) or read_game(stamp),
    )
    return names


def statuses():
    return [entry.status for entry in saved_games.entries(saved_games.saved_games())]


def test_continue_referees_only_the_game_that_it_offers(refereed):
    assert not folders.has_games()
    for age in range(5):
        shelve(age, recorded("picchetto"), age)
    path = shelve("old", recorded("picchetto", moves=3), 9)
    assert folders.has_games()
    assert saved_games.latest_unfinished(wanted=lambda: False) is None
    assert saved_games.latest_unfinished().path == saved_games.latest_unfinished().path == path
    assert refereed == ["old.jsonl"]


@pytest.mark.parametrize("table", [*TABLES][:4])
def test_the_end_and_the_first_line_agree_with_the_referee(table):
    note = '{"type": "note", "step": 1, "author": "Ada", "text": "Well played"}\n'
    lines = recorded(table).splitlines(keepends=True)
    shelve("whole", "".join([*lines, note]))
    shelve("cut", "".join(lines[:-1]), 1)
    whole, cut = saved_games.saved_and_examples()[0]
    assert (has_ended(whole), read_game(whole).entry.status) == (True, "finished")
    assert (has_ended(cut), read_game(cut).entry.status) == (False, "unfinished")
    assert (
        entry_from_first_line(whole).players == read_game(whole).entry.players == ("Ada", "Bruno")
    )


def test_the_index_follows_the_files_and_can_be_lost(refereed):
    shelve("game", recorded("picchetto", moves=3))
    assert statuses() == statuses() == ["unfinished"]
    assert len(refereed) == 1
    shelve("game", recorded("picchetto"))
    assert statuses() == ["finished"]
    cache_path().write_bytes(cache_path().read_bytes()[:5000])
    assert statuses() == ["finished"]
    cache_path().unlink(missing_ok=True)
    assert statuses() == ["finished"]
    assert len(refereed) == 4
