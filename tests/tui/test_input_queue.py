"""Keys that arrive in one write do what they would do one at a time."""

import asyncio
import threading

import pytest
from textual.widgets import Input, OptionList

from moviola.replays.play.open_game import OpenGame
from moviola.replays.store.loading import loads
from moviola.tui.screens.record.recorder import Recorder
from moviola.tui.screens.viewer.viewer import Viewer
from tests.games import recorded
from tests.replays.play.network.tables import eventually
from tests.tui.pilots import CTRL_C, CTRL_P, DOWN, ENTER, ESCAPE, PAGE_DOWN, RIGHT, using
from tests.tui.record.forms import blank, recording


def viewer():
    return Viewer(OpenGame(loads(recorded("picchetto", moves=6))), 0)


async def test_two_enters_in_the_palette_run_one_command():
    async with using(viewer) as user:
        await user.burst(CTRL_P, "next ruling")
        await eventually(lambda: user.screen.query_one(OptionList).option_count == 1)
        await user.burst(ENTER, ENTER)
        assert isinstance(user.screen, Viewer)
        assert user.screen.step == user.screen.story.rulings(user.screen.story.steps)[0]


async def test_enter_in_the_palette_waits_for_the_search():
    async with using(viewer) as user:
        await user.burst(CTRL_P, "theme", ENTER, "moviola-light", ENTER)
        await eventually(lambda: user.app.theme == "moviola-light", seconds=5)


async def test_a_key_reaches_a_list_that_the_key_before_it_uncovered(tmp_path):
    async with recording(blank("gosu", tmp_path / "sheet.toml")) as user:
        await user.click("Army of Ada")
        await user.click("Row I ", within="OptionList")
        await user.burst("Husk", ESCAPE, PAGE_DOWN)
        assert isinstance(user.screen, Recorder)
        assert user.screen.focused.highlighted == user.screen.focused.option_count - 1
        assert "Husk" in user.text("OptionList")


async def test_each_dialog_gets_its_keys_even_after_work_in_a_thread(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with using(viewer) as user:
        await user.burst("s", ENTER, DOWN, ENTER, ENTER, "copy.jsonl")
        assert user.screen.query_one(Input).value == "copy.jsonl"


async def test_the_keys_before_ctrl_c_are_handled():
    async with using(viewer) as user:
        screen = user.screen
        await user.burst(RIGHT * 3, CTRL_C)
        assert (screen.step, user.app.return_code) == (3, 0)


@pytest.mark.parametrize("keys", ["", "?", CTRL_P])
async def test_ctrl_c_quits_while_input_is_held(keys, monkeypatch):
    monkeypatch.setattr("moviola.tui.input_queue._QUIT_DELAY", 0.01)
    finished = threading.Event()
    async with using() as user:
        home = user.screen
        await user.burst(keys)
        home.run_dialogs(home.compute(finished.wait))
        user.send(["x", CTRL_C])
        try:
            await eventually(lambda: user.app.return_code == 0, seconds=5)
        finally:
            finished.set()


async def test_an_app_that_is_never_idle_still_gets_its_keys():
    async def keep_busy():
        while True:
            user.screen.call_later(lambda: None)
            await asyncio.sleep(0)

    async with using(viewer) as user:
        user.screen.run_worker(keep_busy())
        user.send([RIGHT])
        await eventually(lambda: user.screen.step == 1)
