"""Bursts of random keys and clicks on every screen: the app must not crash, or spoil a saved game.

MOVIOLA_FUZZ multiplies the number of runs.
"""

import asyncio
import os
from functools import partial
from random import Random

import pytest

from moviola.core.registry import find_game
from moviola.replays.lessons.puzzle import puzzles_of
from moviola.replays.lessons.puzzle_session import puzzle_session
from moviola.replays.locale.catalogue import set_language
from moviola.replays.play.network import hosting
from moviola.replays.play.network.guest_session import GuestSession
from moviola.replays.play.network.host_session import HostSession
from moviola.replays.play.network.joining import copy_saver, joined
from moviola.replays.play.open_game import OpenGame
from moviola.replays.store.folders import games_folder
from moviola.replays.store.loading import load, loads
from moviola.tui.screens import file_dialogs, new_game
from moviola.tui.screens import library as library_screen
from moviola.tui.screens.lessons import Lessons
from moviola.tui.screens.network import host_and_join
from moviola.tui.screens.network.host_and_join import HostGame
from moviola.tui.screens.new_game import NewGame
from moviola.tui.screens.practice import Practice
from moviola.tui.screens.preferences import Preferences
from moviola.tui.screens.puzzles import Puzzles
from moviola.tui.screens.record import start
from moviola.tui.screens.rule_book import RuleBook
from moviola.tui.screens.table.table_screen import TableScreen
from moviola.tui.screens.viewer.viewer import Viewer
from tests.games import NAMES, TABLES, recorded
from tests.replays.coach.blunders import LAST_BATTLE
from tests.replays.play.network.tables import eventually, hosted_table_for, opened
from tests.tui.pilots import (
    CTRL_P,
    DOWN,
    ENTER,
    ESCAPE,
    LEFT,
    PAGE_DOWN,
    RIGHT,
    UP,
    at_table,
    using,
)
from tests.tui.record.forms import blank, recording

BURSTS = 5
SIZES = [(80, 24), (80, 24), (120, 40), (200, 50), (103, 31), (30, 8)]
PAGE_UP, HOME, END, DELETE, BACKSPACE = "\x1b[5~", "\x1b[H", "\x1b[F", "\x1b[3~", "\x7f"
PASTE = "\x1b[200~Husk, 7\x1b[201~"
COMMON_KEYS = [ENTER] * 6 + [ESCAPE, DOWN] * 3 + [LEFT, RIGHT, UP, " ", "\t"]
RARE_KEYS = [PAGE_UP, PAGE_DOWN, HOME, END, DELETE, BACKSPACE, PASTE, *"123y?q"]

each_seed = pytest.mark.parametrize("seed", range(int(os.environ.get("MOVIOLA_FUZZ", "1"))))


@pytest.fixture(autouse=True)
def confined(tmp_path, monkeypatch):
    """Any typed path is in the temporary folder, and any hosted table is on loopback.

    No key types a colon, so no invitation can be typed.
    """
    monkeypatch.chdir(tmp_path)
    for module in (file_dialogs, host_and_join, library_screen, new_game, start):
        monkeypatch.setattr(module, "typed_path", lambda text: tmp_path / text.replace("/", "_"))
    amended = hosting.amended
    monkeypatch.setattr(hosting, "amended", partial(amended, bind="127.0.0.1", port=0))


@pytest.fixture
def rng(request):
    rng = Random(request.node.name)
    set_language(rng.choice(["en", "it"]))
    return rng


def random_input(rng, size, screen_keys):
    roll = rng.random()
    if roll < 0.15:
        spot = f"{rng.randint(1, size.width)};{rng.randint(1, size.height)}"
        return [f"\x1b[<0;{spot}M\x1b[<0;{spot}m"] * rng.choice([1, 1, 2])
    if roll < 0.18:
        return [CTRL_P, *[DOWN] * rng.randrange(6), *rng.choice([[ENTER] * 2, [ESCAPE], ["n"]])]
    return [rng.choice(rng.choice([COMMON_KEYS, COMMON_KEYS, RARE_KEYS, screen_keys]))]


def keys_on(screen):
    """The letters and signs that do something on this screen."""
    active = screen.active_bindings.values()
    shown = (screen.app.get_key_display(each.binding) for each in active)
    return [key for key in shown if len(key) == 1 and key.isascii() and key != ":"] or ["x"]


async def send_bursts(user, rng):
    user.app.exit = lambda: None  # leaving the first screen would end the run early
    for _burst in range(BURSTS):
        if rng.random() < 0.1:
            await user.pilot.resize_terminal(*rng.choice(SIZES))
        for _input in range(rng.randint(2, 10)):
            user.send(random_input(rng, user.app.size, keys_on(user.screen)))
        await asyncio.sleep(0.005)
        await eventually(lambda: user.app.input_queue.is_empty)
        if user.app.return_code is not None:  # a crash, which is raised when the app closes
            break


AN_ENDING = next(it for it in puzzles_of(find_game("piquet")) if it.kind == "ending")
MENUS = {
    "home": None,
    "new game": lambda: NewGame(find_game("piquet")),
    "host": lambda: HostGame(find_game("gosu"), folder=None),
    "lessons": Lessons,
    "puzzles": Puzzles,
    "ending": lambda: TableScreen(puzzle_session(AN_ENDING, "Ada")),
    "library": library_screen.Library,
    "practice": Practice,
    "settings": Preferences,
    "rule book": RuleBook,
    "record": start.RealTable,
}


@each_seed
@pytest.mark.parametrize("menu", MENUS)
async def test_in_a_menu(menu, seed, rng):
    games_folder().mkdir(parents=True)
    (games_folder() / "lost.toml").write_text(LAST_BATTLE)
    async with using(MENUS[menu]) as user:
        if menu == "practice":
            await user.sees("□")
        await send_bursts(user, rng)


@each_seed
@pytest.mark.parametrize("table", ["sinking", "gosu3"])
async def test_at_the_table(table, seed, rng):
    seats = ["Ada", *(rng.choice([name, "bot"]) for name in NAMES[1 : TABLES[table][1]])]
    host, opening = at_table(table, seats, seed, moves=rng.randrange(30))
    before = host.step
    async with using(opening) as user:
        for _round in range(8):  # a whole round can go by without a move
            if host.step == before:
                await send_bursts(user, rng)
    saved = load(host.file.path)
    assert (saved.verdicts, saved.timeline.state) == ([], host.state)
    assert saved.timeline.steps > before


@each_seed
@pytest.mark.parametrize("table", ["sinking", "gosu4"])
async def test_in_the_viewer(table, seed, rng):
    replay = loads(recorded(table, seed, moves=40))
    events = [*replay.timeline.events]
    async with using(lambda: Viewer(OpenGame(replay), rng.randrange(len(events)))) as user:
        await send_bursts(user, rng)
    assert replay.timeline.events == events


@each_seed
@pytest.mark.parametrize("game", ["piquet", "gosu"])
async def test_on_a_score_sheet(game, seed, rng, tmp_path):
    draft = blank(game, tmp_path / "sheet.toml")
    async with recording(draft) as user:
        await user.burst(DOWN * rng.randint(2, 6), ENTER)
        await send_bursts(user, rng)
    if draft.is_saved:
        assert load(draft.path).fingerprint() == draft.replay.fingerprint()


@each_seed
async def test_as_the_host(seed, rng):
    room = hosted_table_for(rng.choice(["picchetto", "gosu2"]), "Ada,guest:Bruno", seed)
    async with opened(room) as server, using(lambda: TableScreen(HostSession(server))) as user:
        await send_bursts(user, rng)  # it starts on the invitations
    assert load(room.host.file.path).verdicts == []


@each_seed
async def test_as_a_guest(seed, rng):
    room = hosted_table_for(rng.choice(["picchetto", "gosu2"]), seed=seed)
    async with opened(room) as server:
        await eventually(lambda: room.host.state.to_move is not None)
        invitation = server.invitation(room.host.state.to_move)
        async with (
            joined(invitation, copy_saver(invitation, None)) as connection,
            using(lambda: TableScreen(GuestSession(connection))) as user,
        ):
            await send_bursts(user, rng)
    assert load(room.host.file.path).verdicts == []
