"""Finding games again, by who played them and by what happened in them."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from moviola.core.errors import InputError
from moviola.replays.library import saved_games
from moviola.replays.library.bin import binned_games, move_to_bin, restore
from moviola.replays.play import guest_list
from moviola.replays.store import folders
from moviola.replays.store.cache import cache_path
from moviola.replays.store.loading import load
from moviola.replays.story.story import Story
from tests.games import FIXTURES, play_on, recorded, sit_down

PUBLISHED = FIXTURES / "published"


@pytest.fixture
def find(moviola):
    def search(*arguments):
        status, output, errors = moviola("find", "--json", *arguments)
        assert (status, errors) == (0, "")
        return json.loads(output)

    return search


def saved(name, text):
    path = folders.games_folder() / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def own(matches):
    return [match for match in matches if match["file"].startswith(str(folders.games_folder()))]


def rule_at(match):
    return Story(load(Path(match["file"]))).explain(match["step"]).rule


@pytest.mark.parametrize("word", ["capot", "a capot", "CAPPOTTO"])
def test_what_happened_is_found_at_its_step_in_either_language(find, word):
    matches = [match for match in find(word, "--in", PUBLISHED) if match["step"]]
    assert "cavendish-capot.toml" in {Path(match["file"]).name for match in matches}
    assert {*map(rule_at, matches)} == {"piquet.capot"}


def test_a_deal_that_was_sent_alone_keeps_its_number(find, moviola, tmp_path):
    (example,) = (path for path in saved_games.examples() if path.name.startswith("2"))
    moviola("share", example, "--deal", 5, "-o", tmp_path / "sent.jsonl")
    assert "deal 5 · Bruno: a capot" in [match["text"] for match in find("capot", "--in", tmp_path)]


def test_words_are_whole(find):
    saved("quiet.jsonl", recorded("picchetto", moves=3))
    assert [match["step"] for match in own(find("piquet"))] == [None]
    assert own(find("pique")) == own(find("Brun")) == []


def test_a_victory_is_found_by_its_card(find):
    (example,) = (path for path in saved_games.examples() if path.name.startswith("5"))
    replay = load(example)
    card = replay.timeline.events[-1].by[0].card
    for query in f"victory by {card}", f"vittoria con {card}":
        assert [(m["file"], m["step"]) for m in find(query)] == [
            (str(example), replay.timeline.steps)
        ]


@pytest.mark.parametrize("query", ["{} won", "{} ha vinto", "piquet {} wins"])
def test_a_player_who_lost_is_not_found_as_the_winner(find, query):
    replay = load(saved("game.jsonl", recorded("picchetto")))
    (seat,) = replay.timeline.state.winners
    winner, loser = replay.players[seat], replay.players[1 - seat]
    for players, count in (winner, 1), (loser, 0), (f"{loser} {winner}", 1):
        assert len(own(find(query.format(players)))) == count


def test_a_bot_is_found_by_every_name_that_a_screen_gives_it(find):
    saved("game.jsonl", recorded("picchetto", moves=3).replace("Bruno", "bot:casual"))
    for query in "bot:casual", "Casual Bot", "Bot Amatore", "Tino":
        assert [match["step"] for match in own(find(query))] == [None]


def test_a_dispute_is_found_at_its_verdict(find):
    (match,) = find("dispute", "--in", PUBLISHED)[:1]
    assert match["step"] in [v.step for v in load(Path(match["file"])).verdicts]


def test_a_note_is_found_once_it_is_written_and_its_words_are_only_words(find, moviola):
    path = saved("game.jsonl", recorded("picchetto"))
    assert own(find("perche")) == []
    moviola("note", path, 7, 'Perché NOT "the king"?', "--by", "Carla")
    for query in "perche", "Bruno king", 'NOT "king', "carla*", "(king) ^perché:":
        assert [match["step"] for match in own(find(query))] == [7]
    assert find("***") == own(find("king OR zebra")) == []


def test_a_title_is_found_and_a_removed_one_is_not(find, moviola):
    path = saved("game.jsonl", recorded("gosu2", moves=3))
    moviola("title", path, "Club night")
    assert [(match["title"], match["step"]) for match in find("night")] == [("Club night", None)]
    moviola("title", path, "")
    assert find("night") == []


def test_a_date_is_found_by_its_day_or_its_month(find):
    header, rest = recorded("picchetto", moves=3).split("\n", 1)
    dated = json.dumps(json.loads(header) | {"started": "2024-03-04T20:00:00+01:00"})
    saved("game.jsonl", f"{dated}\n{rest}")
    for query in "2024-03-04", "2024-03", "4 March 2024", "marzo":
        assert len(own(find(query))) == 1
    assert own(find("2024-04-03")) == own(find("April")) == []


@pytest.mark.parametrize("is_hosted", [False, True])
def test_an_unfinished_game_is_found_only_by_what_the_user_may_see(find, moviola, is_hosted):
    host = play_on(sit_down("picchetto", seats=("Ada", "Bruno" if is_hosted else "bot")), 2)
    host.file.save_as(path := folders.unused_path("game"))
    host.file.close()
    if is_hosted:
        guest_list.save_guest_list(guest_list.GuestList({1: "secret"}, "other"), host.replay)
    moviola("note", path, 3, "my clubs", "--by", "Ada")
    moviola("note", path, 3, "my spades", "--by", host.replay.players[1])
    assert (len(own(find("clubs"))), own(find("spades"))) == (1, [])


def test_the_index_can_be_damaged_or_impossible_to_write(find):
    saved("game.jsonl", recorded("picchetto", moves=3))
    expected = find("Bruno")
    cache_path().write_bytes(b"rubbish" * 1000)
    assert find("Bruno") == expected
    cache_path().mkdir()
    assert find("Bruno") == expected != []


def test_two_programs_fill_the_index_at_once(tmp_path):
    for number in range(25):
        (tmp_path / f"{number}.jsonl").write_text(recorded("picchetto", moves=3))
    program = "from moviola.tui.cli.main import main; main()"
    command = [sys.executable, "-c", program, "find", "Bruno", "--json", "--in", tmp_path]
    running = [subprocess.Popen(command, stdout=subprocess.PIPE) for _each in range(2)]
    assert [len(json.loads(each.communicate()[0])) for each in running] == [25, 25]


def test_the_count_comes_first_and_only_the_latest_games_are_listed(moviola, monkeypatch):
    monkeypatch.setattr("moviola.tui.cli.commands.find._LISTED", 2)
    for number in range(3):
        saved(f"{number}.jsonl", recorded("gosu3", moves=3))
    for flags, listed in ([], 2), (["--all"], 3):
        output = moviola("find", "Carla", "unfinished", *flags)[1]
        assert (output.splitlines()[0], output.count(".jsonl")) == ("3 games match.", listed)


def test_a_folder_that_is_not_there_is_refused(moviola, tmp_path):
    status, _output, errors = moviola("find", "Ada", "--in", tmp_path / "none")
    assert (status, "none: This is not a folder." in errors) == (2, True)


def test_a_game_in_the_bin_is_not_found_and_comes_back_beside_its_successor(find):
    path = saved("game.jsonl", first := recorded("picchetto", moves=3))
    written = path.stat().st_mtime_ns
    move_to_bin(path)
    assert own(find("Bruno")) == []
    saved("game.jsonl", second := recorded("gosu2", moves=3))
    back = restore(*binned_games())
    assert (back.read_text(), back.stat().st_mtime_ns) == (first, written)
    assert (path.read_text(), binned_games()) == (second, [])


def test_a_game_that_is_being_played_cannot_go_in_the_bin():
    host = sit_down("picchetto")
    host.file.save_as(path := folders.unused_path("game"))
    with pytest.raises(InputError, match="Another program is writing"):
        move_to_bin(path)
    host.file.close()
    assert (path.exists(), binned_games()) == (True, [])
