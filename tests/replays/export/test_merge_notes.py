"""`moviola merge` collects the replies."""

import shutil

import pytest

from moviola.replays.store.loading import load
from tests.games import FIXTURES, recorded


@pytest.fixture(params=["classic", "gosu2"])
def copies(request, moviola, tmp_path):
    """The whole game and each seat's copy, each with a note of its own, and one that all have."""
    (whole := tmp_path / "whole.jsonl").write_text(recorded(request.param), encoding="utf-8")
    for name in "Ada", "Bruno":
        moviola("share", whole, "-o", tmp_path / f"{name}.jsonl", "--seat", name)
    paths = [whole, tmp_path / "Ada.jsonl", tmp_path / "Bruno.jsonl"]
    for step, path in enumerate(paths):
        moviola("note", path, 9 - step, f"From {path.stem}", "--by", path.stem)
        moviola("note", path, 1, "Agreed", "--by", "All")
    return paths


@pytest.mark.parametrize("first", [0, 1])
def test_the_first_files_game_with_each_note_once(copies, first, moviola, tmp_path):
    assert moviola("merge", copies[first], *copies, "-o", tmp_path / "out.jsonl")[0] == 0
    out = load(tmp_path / "out.jsonl")
    assert [note.text for note in out.notes] == ["Agreed", "From Bruno", "From Ada", "From whole"]
    assert out.timeline.events == load(copies[first]).timeline.events
    assert out.is_copy == bool(first)


def test_different_games_are_not_merged(copies, moviola, tmp_path):
    (other := tmp_path / "other.jsonl").write_text(recorded("classic", seed=2), encoding="utf-8")
    status, _out, errors = moviola("merge", *copies, other, "-o", tmp_path / "out.jsonl")
    assert (status, "other.jsonl" in errors, (tmp_path / "out.jsonl").exists()) == (1, True, False)


def test_no_input_is_written_over(copies, moviola):
    before = copies[1].read_bytes()
    assert moviola("merge", *copies, "-o", copies[1], "--force")[0] == 2
    assert copies[1].read_bytes() == before


def test_diff_mentions_notes_that_differ_and_still_finds_one_game(copies, moviola):
    status, out, _errors = moviola("diff", *copies[:2])
    assert status == 0
    assert ["From whole" in out, "From Ada" in out, "Agreed" in out] == [True, True, False]


def test_a_disputed_sheet_keeps_its_comments_and_its_verdict(moviola, tmp_path):
    sheet = shutil.copy(FIXTURES / "published" / "disputed-repique.toml", tmp_path / "deal.toml")
    moviola("share", sheet, "-o", tmp_path / "reply.jsonl")
    moviola("note", tmp_path / "reply.jsonl", 13, "I see.", "--by", "B")
    assert moviola("merge", sheet, tmp_path / "reply.jsonl", "-o", tmp_path / "out.toml")[0] == 0
    assert (tmp_path / "out.toml").read_text("utf-8").startswith(sheet.read_text("utf-8"))
    out = load(tmp_path / "out.toml")
    assert ([note.text for note in out.notes], out.verdicts) == (["I see."], load(sheet).verdicts)
