import pytest

from moviola.replays.store.folders import games_folder
from moviola.replays.store.loading import load
from moviola.tui.screens.record.start import RealTable
from tests.replays.story.disputed_sheets import POINT_FORGOTTEN
from tests.tui.pilots import using
from tests.tui.record.forms import blank, fill, paste, recording, ruling, written

RUBICON = 'game = "piquet"\nrules = "rubicon"\nplayers = ["Ada", "Bruno"]\n'


async def test_an_evening_is_kept_by_keys_alone():
    async with using(RealTable) as user:
        await user.press("enter", "A", "tab", "B", "enter")
        assert not games_folder().exists()
        await user.press("down", "enter", "down", "down", "tab", "tab", "enter", "down", "down")
        for totals in ("27 13", "9 24", "41 4", "12 19", "30 7", "12 21"):
            await user.press(totals[0])
            await paste(user, totals[1:])
            await user.press("enter")
        assert "131 : 88" in user.text()
        assert "319" in ruling(user)
        assert "Add a deal" not in user.text()
    (kept,) = games_folder().iterdir()
    assert load(kept).timeline.state.settlement == 131 + 88 + 100
    assert str(kept) in user.app.exit_message


async def test_a_dispute_is_entered_by_mouse_alone(tmp_path):
    async def pick(*labels):
        for label in labels:
            await user.click(label, within="ChoiceGrid")

    async with recording(written(tmp_path / "deal.toml", RUBICON)) as user:
        await user.click("Add a deal in detail")
        await user.click("Elder hand")
        await pick("A♠", "K♠", "Q♠", "J♠", "10♠", "9♠", "8♠", "7♠")
        assert "the point 8" not in ruling(user)  # Bruno may hold a whole suit too
        await pick("A♥", "A♣", "A♦")
        assert "the point 8" in ruling(user)
        await pick("Done")
        await user.click("The players' count")
        await pick("9", "next player", "0", "Done")
        assert "The count is wrong" in ruling(user)
        await user.click("undo")
        assert "The count is wrong" not in ruling(user)
    assert load(tmp_path / "deal.toml").verdicts == []


@pytest.mark.parametrize(("answer", "scores"), [("good", (72, 5)), ("not good", (37, 11))])
async def test_the_rulings_question_is_answered_on_the_spot(tmp_path, answer, scores):
    async with recording(draft := written(tmp_path / "deal.toml", POINT_FORGOTTEN)) as user:
        assert "if Bruno had the point 37 11" in ruling(user)
        if answer == "good":
            await user.press("a", *answer, "enter")
        else:
            await user.click("Ask Bruno")
            await user.click(answer, within="ChoiceGrid")
        assert draft.replay.timeline.state.scores == scores
        assert "Ask Bruno" not in ruling(user)


async def test_what_cannot_be_read_is_said_in_place_and_not_lost(tmp_path):
    async with recording(draft := blank("piquet", tmp_path / "deal.toml")) as user:
        await user.click("Add a deal in detail")
        await fill(user, "Elder hand", "as ks [b]q")
        assert user.text("#feedback").startswith('"[b]q" is not a card.')
        await user.press("escape")
        assert draft.sheet.deal[0].elder is None
        await user.press("enter", *["backspace"] * 4, "down", "down", "enter", "escape")
        assert draft.sheet.deal[0].elder == "A♠ K♠ A♥ ..."
        await user.press("escape", "end", "enter", "escape")
        assert len(draft.sheet.deal) == 1  # a deal that was only looked at is not kept


async def test_a_note_from_the_viewer_is_kept_and_shared(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with recording(blank("piquet", tmp_path / "pad.toml")) as user:
        await fill(user, "Add a deal's totals", "27 13")
        await user.press("v", "n")
        await paste(user, "Agreed.")
        await user.press("enter", "q")
        await fill(user, "Add a deal's totals", "1 2")
        await user.press("s", "down", "enter", "enter")
        await user.sees("pad.jsonl")
        await user.press("enter")
    for name in ("pad.toml", "pad.jsonl"):
        copy = load(tmp_path / name)
        assert (copy.timeline.state.scores, copy.notes[0].text) == ((28, 15), "Agreed.")


async def test_an_edit_from_elsewhere_is_put_to_the_user(tmp_path):
    path, theirs = tmp_path / "pad.toml", RUBICON + 'dealer = "Ada"\nscores = { Ada = 50 }\n'
    async with recording(written(path, RUBICON)) as user:
        path.write_text(theirs)
        await fill(user, "Add a deal's totals", "27 13")
        await user.click("Take what is in the file")
        assert path.read_text() == theirs
        await fill(user, "Add a deal's totals", "1 2")
    assert load(path).timeline.state.scores == (51, 2)


async def test_a_row_that_is_emptied_and_typed_again_keeps_its_comment(tmp_path):
    text = RUBICON + '[[deal]]\ndealer = "Ada"\nscored = { Ada = 1, Bruno = 2 }  # from memory\n'
    async with recording(written(path := tmp_path / "pad.toml", text)) as user:
        await user.press("down", "down", "down", "down", "f1", "escape", "enter")
        await user.click("Clear", within="ChoiceGrid")
        await paste(user, "3 2")
        await user.press("enter")
    assert path.read_text() == text.replace("Ada = 1", "Ada = 3")


def test_a_file_that_cannot_be_read_is_left_alone(moviola, tmp_path):
    (path := tmp_path / "list.txt").write_text("eggs, milk")
    status, _out, errors = moviola("record", path)
    assert (status, "line 1" in errors, path.read_text()) == (2, True, "eggs, milk")
