"""No move that was shown is ever lost, and no file is overwritten unasked."""

import errno
import subprocess
import sys
import time
from random import Random

import pytest

from moviola.core.errors import InputError
from moviola.replays.formats.text_files import decode
from moviola.replays.library import saved_games
from moviola.replays.model.notes import Note
from moviola.replays.play import start_game
from moviola.replays.store import folders, journal
from moviola.replays.store.annotations import annotate
from moviola.replays.store.loading import load, loads
from tests.games import FIXTURES, play_on, recorded, sit_down
from tests.systems import posix_only


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.jsonl"


def test_each_move_is_on_disk_as_it_is_made(path):
    host = sit_down("picchetto")
    host.file.save_as(path)
    for _move in range(6):
        play_on(host, 1)
        assert load(path).timeline.events == host.replay.timeline.events


def test_a_file_cut_at_any_byte_keeps_every_whole_line():
    data = recorded("classic", moves=4).encode()
    whole = loads(data.decode()).timeline.events
    for size in range(data.index(b"\n"), len(data) + 1):
        replay = loads(decode(data[:size]))
        lines = data[: size + 1].count(b"\n") - 1
        assert (replay.timeline.events, replay.verdicts) == (whole[:lines], [])
        torn = b"\n" not in data[size - 1 : size + 1]
        assert any("torn" in notice for notice in replay.notices) == torn


@pytest.mark.parametrize("table", ["classic", "gosu3"])
def test_a_cut_game_resumes_and_plays_out(table, path):
    data = recorded(table).encode()
    for size in Random(1).sample(range(data.index(b"\n") + 1, len(data) - 200), 8):
        path.write_bytes(data[:size])
        kept = load(path).timeline.events
        host = start_game.resume(path)
        play_on(host, 12).file.close()
        again = load(path)
        assert (again.verdicts, again.notices) == ([], [])
        assert again.timeline.events[: len(kept)] == kept
        assert again.timeline.state == host.state
    assert path.with_name("game.jsonl.torn").read_text().startswith("{")


def test_a_killed_process_loses_no_move_that_it_had_shown(tmp_path):
    program = (
        "import sys, pathlib\nfrom tests.games import play_on, sit_down\n"
        "host = sit_down('gosu4'); host.file.save_as(pathlib.Path(sys.argv[1]))\n"
        "while True: print(play_on(host, 1).replay.timeline.steps, flush=True)"
    )
    for delay in (0, 0.013, 0.04):
        path = tmp_path / f"{delay}.jsonl"
        command = [sys.executable, "-c", program, str(path)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=FIXTURES.parents[1]) as player:
            shown = [player.stdout.readline()]
            time.sleep(delay)
            player.kill()
            shown += player.stdout.read().split(b"\n")[:-1]
        replay = load(path)
        assert replay.verdicts == []
        assert replay.timeline.steps >= int(shown[-1])


def test_a_full_disk_stops_neither_the_game_nor_the_saving(path, tmp_path, monkeypatch):
    def half_write(file, data, sync=True):
        file.write(data[:7])
        raise OSError(errno.ENOSPC, "")

    host = play_on(sit_down("picchetto"), 2)
    host.file.save_as(path)
    saved = path.read_bytes()
    with monkeypatch.context() as full:
        full.setattr(journal, "_write_all", half_write)
        play_on(host, 2)
        assert (host.file.save_error, path.read_bytes()) == (f"{path}: The disk is full.", saved)
        with pytest.raises(InputError, match="full"):
            host.file.save_as(tmp_path / "other.jsonl")
        assert list(tmp_path.iterdir()) == [path]
    play_on(host, 1)
    assert (host.file.save_error, load(path).timeline.state) == (None, host.state)


@posix_only
def test_a_file_that_vanishes_is_noticed_and_the_game_can_be_saved_elsewhere(path, tmp_path):
    host = sit_down("picchetto")
    host.file.save_as(path)
    path.unlink()
    assert "no such file" in play_on(host, 1).file.save_error
    host.file.save_as(tmp_path / "other.jsonl")
    assert load(tmp_path / "other.jsonl").timeline.state == host.state


def test_two_programs_never_write_one_file(path):
    host = play_on(sit_down("picchetto"), 2)
    host.file.save_as(path)
    for second_writer in (
        lambda: start_game.resume(path),
        lambda: annotate(path, Note(1, "Ada", "Hm")),
        lambda: journal.save(path, b"", overwrite=True),
    ):
        with pytest.raises(InputError, match="Another program"):
            second_writer()
    host.file.close()
    assert start_game.resume(path).state == host.state


def test_a_file_saved_by_notepad_can_be_added_to(path):
    path.write_bytes(recorded("picchetto", moves=3).strip().replace("\n", "\r\n").encode("utf-16"))
    host = play_on(start_game.resume(path), 2)
    assert load(path).timeline.state == host.state


def test_a_note_joins_a_sheet_and_leaves_the_rest_as_typed(path):
    typed = (FIXTURES / "piquet" / "deal.toml").read_text(encoding="utf-8")
    path.write_text(typed, encoding="utf-8")
    note = Note(9, "Bruno", 'She said "cinque" ♠\nand meant it')
    annotate(path, note)
    assert load(path).notes == [note]
    assert path.read_text(encoding="utf-8").startswith(typed)


def test_playing_on_names_its_origin_and_leaves_it_alone(path, tmp_path):
    path.write_text(recorded("gosu2"), encoding="utf-8")
    origin = load(path)
    host = start_game.fork(origin, 20, {"Bruno": "random"})
    host.file.save_as(tmp_path / "fork.jsonl")
    play_on(host, 5, seed=9, level="random")
    fork = load(tmp_path / "fork.jsonl")
    assert (fork.header.origin.file, fork.header.origin.fingerprint) == (
        path.name,
        origin.fingerprint(),
    )
    assert (fork.timeline.events[:20], fork.verdicts) == (origin.timeline.events[:20], [])
    assert path.read_text(encoding="utf-8") == recorded("gosu2")


def test_the_latest_unfinished_game_is_found_wherever_it_was_saved(path):
    journal.save(folders.new_game_path("piquet"), recorded("picchetto").encode())
    journal.save(folders.new_game_path("piquet"), b"not a game")
    assert saved_games.latest_unfinished() is None
    path.write_text(recorded("picchetto", moves=3), encoding="utf-8")
    folders.add_to_library(path)
    assert saved_games.latest_unfinished().path == path.resolve()
    statuses = {entry.status for entry in saved_games.entries(saved_games.saved_games())}
    assert statuses == {"finished", "unreadable", "unfinished"}
