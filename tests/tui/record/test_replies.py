"""Replies that come back to the record screen and the viewer."""

from moviola.replays.model.notes import Note
from moviola.replays.play.open_game import open_game
from moviola.replays.store.loading import load, loads
from moviola.tui.screens.viewer.viewer import Viewer
from tests.replays.export.test_merge_notes import EARLIER, LATER, reply_to, step_under
from tests.tui.pilots import using
from tests.tui.record.forms import paste, recording, written


def reply():
    sent = loads(EARLIER)
    return reply_to(sent, Note(step_under(sent, "piquet.sequence"), "Bruno", "I had a quint."))


def check_merged(path):
    merged = load(path)
    assert merged.notes == [Note(step_under(merged, "piquet.sequence"), "Bruno", "I had a quint.")]


async def test_a_pasted_reply_is_merged_into_the_sheet(tmp_path):
    async with recording(draft := written(tmp_path / "deal.toml", LATER)) as user:
        await user.press("y")
        await paste(user, reply())
        await user.press("enter")
        assert len(draft.replay.notes) == 1
        await user.press("y")
        await paste(user, reply())
        await user.press("enter")
        await user.sees("already")
    check_merged(draft.path)


async def test_the_viewer_merges_a_reply_file_and_goes_to_its_note(tmp_path):
    (sheet := tmp_path / "deal.toml").write_text(LATER, encoding="utf-8")
    (tmp_path / "reply.json").write_text(reply(), encoding="utf-8")
    async with using(lambda: Viewer(open_game(sheet))) as user:
        await user.press("y")
        await user.type(str(tmp_path / "reply.json"))
        await user.sees("I had a quint.")
    check_merged(sheet)
