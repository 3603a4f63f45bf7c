"""Keys, clicks and resizes at random: whatever a hand does, the app stands and the file is sound.

MOVIOLA_FUZZ multiplies the number of runs.
"""

import os
from random import Random

import pytest

from moviola.replays.locale.catalogue import speak
from moviola.replays.play.local_session import LocalSession
from moviola.replays.play.open_game import OpenGame
from moviola.replays.store import library
from moviola.replays.store.loading import load, loads
from moviola.tui.screens.table.table_screen import TableScreen
from moviola.tui.screens.viewer.viewer import Viewer
from tests.games import NAMES, TABLES, play_on, recorded, sit_down
from tests.tui.pilots import using

SEEDS = range(int(os.environ.get("MOVIOLA_FUZZ", "1")))
SIZES = [(80, 24), (80, 24), (120, 40), (200, 50), (103, 31), (30, 8)]
COMMON = ["enter"] * 8 + ["left", "right", "up", "down", "space", "escape"] * 2
AT_TABLE = [*COMMON, *COMMON, *"dtpbz123uy"]
IN_VIEWER = [*COMMON, *"[],.rRwtvl/nhoskcmMgxpi123y?", "end", "home", "tab"]


async def fumble(user, keys, rng, turns):
    for _turn in range(turns):
        dice, (width, height) = rng.random(), user.app.size
        if dice < 0.02:
            await user.pilot.resize_terminal(*rng.choice(SIZES))
        elif dice < 0.25:
            await user.click_at(rng.randrange(width), rng.randrange(max(height - 2, 1)))
        elif (key := rng.choice(keys)) != "escape" or len(user.app.screen_stack) > 2:
            await user.press(key)
        if user.app.return_code is not None:
            break


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("table", ["sinking", "gosu3"])
async def test_at_the_table(table, seed):
    rng = Random(f"{table} {seed}")
    speak(rng.choice(["en", "it"]))
    seats = ["Ada", *(rng.choice([name, "bot"]) for name in NAMES[1 : TABLES[table][1]])]
    host = play_on(sit_down(table, seed, seats), rng.randrange(30))
    before = host.replay.timeline.steps
    async with using(lambda: TableScreen(LocalSession(host))) as user:
        for _spell in range(5):  # one spell can be spent browsing the discards
            if host.replay.timeline.steps == before:
                await fumble(user, AT_TABLE, rng, 80)
    (saved,) = map(load, library.saved_games())
    assert (saved.verdicts, saved.timeline.state) == ([], host.state)
    assert saved.timeline.steps > before


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("table", ["sinking", "gosu4"])
async def test_in_the_viewer(table, seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rng = Random(f"{table} {seed}")
    speak(rng.choice(["en", "it"]))
    replay = loads(recorded(table, seed))
    events = [*replay.timeline.events]
    async with using(lambda: Viewer(OpenGame(replay), rng.randrange(len(events)))) as user:
        await fumble(user, IN_VIEWER, rng, 60)
    assert replay.timeline.events == events
