"""Titles, edits and removals, in replays and in sheets."""

import json
import os
from contextlib import closing

import pytest

from moviola.core.errors import InputError
from moviola.replays.export.sharing import export
from moviola.replays.model.notes import Note, Title, latest
from moviola.replays.store.annotations import annotate, set_title
from moviola.replays.store.loading import load, loads
from tests.games import FIXTURES, play_on, recorded, sit_down

FIRST = Note(3, "Ada", "A rash thought")


def version_of(path):
    return json.loads(path.read_text("utf-8").split("\n")[0])["version"]


@pytest.fixture(params=["replay", "sheet"])
def path(request, tmp_path):
    sheet = (FIXTURES / "piquet/deal.toml").read_text("utf-8")
    path = tmp_path / "game"
    path.write_text(sheet if request.param == "sheet" else recorded("classic", moves=9), "utf-8")
    return path


def test_a_note_is_edited_and_removed_and_no_copy_has_the_old_text(path):
    fingerprint = load(path).fingerprint()
    annotate(path, FIRST)
    annotate(path, FIRST.edited("On second\nthoughts", ["play AS"]))
    (edited,) = load(path).notes
    assert (edited.text, edited.line) == ("On second\nthoughts", ("play AS",))
    assert edited.identity == FIRST.identity
    for form in ("jsonl", "sheet", "text"):
        assert b"rash" not in export(load(path), form)
    assert ("rash" in path.read_text("utf-8")) != load(path).is_sheet
    annotate(path, edited.removal())
    assert (load(path).notes, load(path).fingerprint()) == ([], fingerprint)
    for form in ("jsonl", "sheet"):
        copy = loads((data := export(load(path), form)).decode())
        copy.annotate([FIRST, edited])  # as a merge with older copies does
        assert copy.notes == []
        assert b"thought" not in data


def test_the_words_of_a_removed_note_can_be_written_again(path):
    for added in (FIRST, FIRST.removal(), FIRST):
        annotate(path, added)
    assert [note.text for note in load(path).notes] == [FIRST.text]


def test_two_different_edits_of_one_note_are_both_kept():
    mine, theirs = FIRST.edited("Mine", ()), FIRST.edited("Theirs", ())
    merged = latest([mine, FIRST, theirs])
    assert [note.text for note in merged] == ["Mine", "Theirs"]
    assert latest([*merged, theirs, mine]) == merged


def test_a_title_is_set_changed_and_removed_and_the_date_stays(path):
    os.utime(path, (10**9, 10**9))
    fingerprint = load(path).fingerprint()
    for typed, title in [("Old", "Old"), (' "New"\n[b]one ', '"New" [b]one'), ("", "")]:
        set_title(path, typed)
        assert (load(path).given_title, load(path).fingerprint()) == (title, fingerprint)
        assert loads(export(load(path), "sheet").decode()).given_title == title
    annotate(path, FIRST)
    assert int(path.stat().st_mtime) == 10**9
    with pytest.raises(InputError, match="at most 200"):
        set_title(path, "x" * 201)


@pytest.mark.parametrize("added", [Title("T"), FIRST.removal(), Note.typed(3, "A", "B", ["pass"])])
def test_only_a_line_that_needs_version_3_rewrites_the_header(tmp_path, added):
    path = tmp_path / "game.jsonl"
    path.write_text(recorded("classic", moves=9), "utf-8")
    annotate(path, Note.typed(3, "Ada", "Plain,\nif long"))
    assert version_of(path) == 1
    rest = path.read_text("utf-8").split("\n", 1)[1]
    annotate(path, added)
    assert version_of(path) == 3
    assert path.read_text("utf-8").split("\n", 1)[1].startswith(rest)


def test_a_game_in_play_goes_on_in_its_rewritten_file(tmp_path):
    host, path = sit_down("classic"), tmp_path / "game.jsonl"
    host.file.save_as(path)
    with closing(host.file):
        play_on(host, 3).file.annotate(FIRST)
        assert version_of(path) == 1
        host.file.annotate(FIRST.edited("Better", ()))
        play_on(host, 3)
    saved = load(path)
    assert (version_of(path), [note.text for note in saved.notes]) == (3, ["Better"])
    assert saved.timeline.events == host.replay.timeline.events
    assert not host.file.save_error


def test_an_event_that_needs_a_later_version_raises_the_header(tmp_path, monkeypatch):
    host, path = sit_down("classic"), tmp_path / "game.jsonl"
    monkeypatch.setattr(host.game.record, "version", lambda _, events: 3 if events[5:] else 1)
    host.file.save_as(path)
    with closing(host.file):
        assert version_of(path) == 1
        play_on(host, 3)
    assert version_of(path) == 3
    assert load(path).timeline.steps == host.step
