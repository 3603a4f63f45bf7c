"""`moviola merge` collects the replies."""

import re
import shutil
import textwrap

import pytest
from msgspec import json
from msgspec.structs import replace

from moviola.core.errors import InputError
from moviola.core.viewpoint import REFEREE
from moviola.replays.export.excerpt import excerpt
from moviola.replays.export.replies import blank_reply
from moviola.replays.export.sharing import export
from moviola.replays.formats.text_files import MAX_EVENTS
from moviola.replays.model.notes import Note
from moviola.replays.store.loading import load, loads
from moviola.replays.story.story import Story
from tests.games import FIXTURES, as_text, recorded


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


RULES = "piquet.point", "piquet.sequence"
HEAD = 'game = "piquet"\nrules = "rubicon"\nplayers = ["Ada", "Bruno"]\n'
EARLIER = HEAD + '[[deal]]\ndealer = "Bruno"\nelder = "AS KS QS JS TS 9S 8S JD TD 9D 8D 7D"\n'
LATER = EARLIER + 'younger = "AH KH QH JH TH AD KD QD AC KC QC JC"\n'


def step_under(replay, rule):
    story = Story(replay)
    return next(at for at in story.rulings(story.steps) if story.explain(at).rule == rule)


def reply_to(replay, *notes):
    """What the page writes; test_webpage_browser.py checks that it does."""
    return json.encode(replace(blank_reply(replay), notes=notes)).decode()


def merge(moviola, folder, first, *others):
    paths = [folder / f"{at}.txt" for at in range(1 + len(others))]
    for path, text in zip(paths, [first, *others], strict=True):
        path.write_text(text, encoding="utf-8")
    out = folder / ("out.jsonl" if first.startswith("{") else "out.toml")
    status, _out, errors = moviola("merge", *paths, "-o", out, "--force")
    assert status == 0 or not out.exists()
    return (status, errors) if status else load(out)


@pytest.mark.parametrize("seat", [REFEREE, 0])
@pytest.mark.parametrize("kind", ["reply", "copy"])
def test_a_reply_to_an_earlier_state_stays_with_its_ruling(kind, seat, moviola, tmp_path):
    sent = Story(loads(EARLIER), seat).seen
    sent.notes = [Note(step_under(sent, rule), "Ada", rule) for rule in RULES]
    reply = reply_to(sent, *sent.notes) if kind == "reply" else as_text(sent)
    out = merge(moviola, tmp_path, LATER, reply)
    assert [note.step for note in out.notes] == [step_under(out, rule) for rule in RULES]
    assert [note.step for note in out.notes] != [note.step for note in sent.notes]


@pytest.mark.parametrize("table", ["classic", "gosu3"])
def test_a_reply_to_one_deal_or_round_returns_to_the_whole_game(table, moviola, tmp_path):
    part = excerpt(Story(loads(recorded(table)), 1).seen, 2)
    steps = part.steps[3], part.steps[20]
    reply = reply_to(part.replay, *(Note(part.step_for(at), "Bruno", "Why?") for at in steps))
    out = merge(moviola, tmp_path, recorded(table), reply)
    assert tuple(note.step for note in out.notes) == steps


def test_a_reply_to_a_game_that_has_gone_on(moviola, tmp_path):
    reply = reply_to(loads(recorded("classic", moves=9)), Note(20, "Bruno", "Hm"))
    assert merge(moviola, tmp_path, recorded("classic"), reply).notes == [Note(20, "Bruno", "Hm")]


@pytest.mark.parametrize("is_sheet", [True, False])
def test_a_reply_to_other_cards_is_refused(is_sheet, moviola, tmp_path):
    first = LATER if is_sheet else recorded("sinking")
    reply = reply_to(excerpt(loads(recorded("sinking", seed=2)), 1).replay, Note(9, "Ada", "Hm"))
    status, errors = merge(moviola, tmp_path, first, reply)
    assert (status, "not a reply to the game" in errors) == (1, True)


def test_a_reply_quoted_in_an_email_merges_and_a_cut_one_says_so(moviola, tmp_path):
    note = Note(3, "Bruno", "I said good, and I meant it. " * 6 + "Really.")
    reply = reply_to(loads(LATER), note)
    lines = textwrap.wrap(reply, 72, break_long_words=False, break_on_hyphens=False)
    quoted = "Here it is:\r\n> " + "\r\n> ".join(lines) + "\r\n\r\nBruno"
    status, errors = merge(moviola, tmp_path, LATER, reply[:-40])
    assert (status, "cut short" in errors) == (2, True)
    status, errors = merge(moviola, tmp_path, reply, LATER)
    assert (status, "Name the game first" in errors) == (2, True)
    assert merge(moviola, tmp_path, LATER, quoted, reply).notes == [note]


@pytest.mark.parametrize("form", ["jsonl", "sheet"])
@pytest.mark.parametrize("order", [1, -1])
def test_an_edit_and_a_removal_survive_an_older_copy(form, order, moviola, tmp_path):
    replay, kept, gone = loads(LATER), Note(3, "Ada", "First words"), Note(4, "Ada", "Rude words")
    replay.annotate([kept, gone])
    older = export(replay, form).decode()
    replay.annotate([kept.edited("Better words", ()), gone.removal()])
    out = merge(moviola, tmp_path, *[export(replay, form).decode(), older][::order])
    assert [note.text for note in out.notes] == ["Better words"]
    assert not re.search("First|Rude", out.path.read_text("utf-8"))


def test_nothing_is_written_that_could_not_be_opened(moviola, tmp_path):
    replay = loads(LATER)
    replay.notes = [Note(1, "Ada", f"{at} " + "x" * 9000) for at in range(120)]
    status, errors = merge(moviola, tmp_path, LATER, as_text(replay))
    assert (status, "Write a replay" in errors) == (2, True)
    status, _out, errors = moviola("share", tmp_path / "1.txt", "-o", tmp_path / "big.toml")
    assert (status, "Write a replay" in errors, (tmp_path / "big.toml").exists()) == (
        2,
        True,
        False,
    )

    replay.notes = [Note(1, "Ada", str(at)) for at in range(MAX_EVENTS - replay.timeline.steps)]
    assert export(replay, "jsonl").count(b"\n") == MAX_EVENTS + 1  # the most that opens
    replay.notes.append(Note(1, "Ada", "One too many"))
    with pytest.raises(InputError, match="Write a page"):
        export(replay, "jsonl")
