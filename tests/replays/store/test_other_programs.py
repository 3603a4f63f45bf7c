"""Editors, sync tools and filesystems do as they please, and still nothing is lost."""

import errno
from pathlib import Path

import pytest

from moviola.core.errors import InputError
from moviola.replays.library import saved_games
from moviola.replays.model.notes import Note
from moviola.replays.play import start_game
from moviola.replays.store import folders, journal, locks
from moviola.replays.store.annotations import annotate
from moviola.replays.store.loading import load
from tests.games import play_on, sit_down
from tests.systems import posix_only


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.jsonl"


@pytest.fixture
def host(path):
    host = play_on(sit_down("picchetto"), 2)
    host.file.save_as(path)
    yield host
    host.file.close()


def replace(path, data):
    path.with_name("new").write_bytes(data)
    path.with_name("new").replace(path)


EDITS = [pytest.param(replace, marks=posix_only), Path.write_bytes]


@pytest.mark.parametrize("write", EDITS)
def test_a_file_written_again_unchanged_is_played_on_in(host, path, write):
    write(path, path.read_bytes())
    assert play_on(host, 2).file.save_error is None
    assert load(path).timeline.state == host.state
    with pytest.raises(InputError, match="Another program is writing"):
        start_game.resume(path)


@pytest.mark.parametrize("moves_after", [0, 2])
@pytest.mark.parametrize("write", EDITS)
def test_an_edit_is_left_alone_and_the_game_is_kept_too(host, path, write, moves_after):
    write(path, edited := path.read_bytes().replace(b"Ada", b"Eva"))
    if moves_after:
        assert "has changed this file" in play_on(host, moves_after).file.save_error
    parting = host.file.close_and_report()
    (rescued,) = saved_games.saved_games()
    assert (parting, rescued.parent) == (f"The game is saved in {rescued}", folders.games_folder())
    assert (load(rescued).timeline.state, path.read_bytes()) == (host.state, edited)


def test_the_player_may_choose_to_replace_an_edit(host, path):
    path.write_bytes(b"edited")
    play_on(host, 1).file.save_as(path, overwrite=True)
    assert play_on(host, 1).file.save_error is None
    assert load(path).timeline.state == host.state


def test_replacing_a_file_leaves_no_draft_even_if_it_fails(path, monkeypatch):
    def refuse(*_paths):
        raise PermissionError

    for data in (b"one", b"two", b"three"):
        journal.save(path, data, overwrite=True)
    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises(InputError, match="Permission"):
        journal.save(path, b"four", overwrite=True)
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], b"three")


@pytest.mark.parametrize("code", [errno.ENOLCK, errno.ENOSYS, errno.EINVAL])
def test_a_filesystem_without_locks_still_keeps_games(path, monkeypatch, code):
    def refuse(_file):
        raise OSError(code, "")

    monkeypatch.setattr(locks, "_take", refuse)
    host = play_on(sit_down("picchetto"), 2)
    host.file.save_as(path)
    assert load(path).timeline.state == host.state
    annotate(path, note := Note(1, "Bruno", "A second writer"))
    assert "has changed this file" in play_on(host, 1).file.save_error
    assert load(path).notes == [note]
