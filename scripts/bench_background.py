"""Measures what the background coach gains and costs, in one game played with it off and on.

The player thinks for three seconds, moving the cursor meanwhile, asks for a hint, and then makes
the casual bot's move. Times are by the clock, so run it on an idle machine.
"""

import argparse
import asyncio
import os
import subprocess
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import mean, median
from tempfile import TemporaryDirectory
from time import perf_counter

import earlier
from textual.pilot import Pilot

from moviola.core.registry import find_game
from moviola.replays.model.options import Overrides, configure
from moviola.replays.play import start_game
from moviola.replays.play.local_session import LocalSession
from moviola.tui.app import Moviola
from moviola.tui.screens.table.table_screen import TableScreen
from moviola.tui.settings import Settings
from moviola.tui.widgets.prompt import Prompt

THINKING_SECONDS = 3
KEYS_A_MOVE = 6

Times = dict[str, list[float]]


async def seconds_until(is_done: Callable[[], object]) -> float:
    start = perf_counter()
    while not is_done():
        await asyncio.sleep(0.002)
    return perf_counter() - start


async def think_and_move(pilot: Pilot[None], table: TableScreen, times: Times) -> None:
    for _key in range(KEYS_A_MOVE):
        start = perf_counter()
        pilot.app.simulate_key("right")
        await pilot.pause(0)
        table._compositor.render_strips()
        times["a key"].append(taken := perf_counter() - start)
        await asyncio.sleep(THINKING_SECONDS / KEYS_A_MOVE - taken)
    table.action_hint()
    prompt = table.query_one(Prompt)
    times["a hint"].append(await seconds_until(lambda: "Hint:" in prompt.render().plain))
    scene = table.board.scene
    table.board.offer(scene.story.game.ai.bots["casual"](scene.state, Random(scene.step)))


async def play(name: str, think_ahead: bool) -> tuple[Times, Path]:
    game, times = find_game(name), defaultdict[str, list[float]](list)
    rules, options = configure(game, Overrides(None, {}))
    options = game.short_game.options if game.short_game else options
    host = start_game.new(game, rules, options, ["Ada", "bot:casual"], 1)
    settings = Settings(name="Ada", language="en", pace="instant", think_ahead=think_ahead)
    async with Moviola(settings, lambda: TableScreen(LocalSession(host))).run_test() as pilot:
        await pilot.pause()
        table = pilot.app.screen
        assert isinstance(table, TableScreen)
        while not table.playback.is_over:
            await pilot.pause(0.01)
            if table.turns.awaits_enter:
                table.action_go_on()
            elif table.board.scene.active:
                await think_and_move(pilot, table, times)
        table.action_report()
        times["the report"].append(await seconds_until(lambda: pilot.app.screen is not table))
    assert host.file.path
    return times, host.file.path


def command_seconds(*arguments: str) -> float:
    """Processor time, of the command and its workers."""
    before = earlier.childrens_seconds()
    subprocess.run([*earlier.COMMAND, *arguments], stdout=subprocess.DEVNULL, check=True)
    return earlier.childrens_seconds() - before


def compare(name: str, home: str) -> None:
    runs = []
    for think_ahead in False, True:
        for folder in "HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME":
            os.environ[folder] = f"{home}/{think_ahead}"
        runs.append(asyncio.run(play(name, think_ahead)))
    (off, _file), (on, file) = runs
    print(f"{name}, {len(on['a hint'])} moves: mean and worst ms, off and then on")
    for what in on:
        figures = (f"{1000 * of(run[what]):7.0f}" for run in (off, on) for of in (mean, max))
        print(f"  {what:<12}{''.join(figures)}   {mean(on[what]) / mean(off[what]):.2f}x")
    command_seconds("review", str(file))
    pairs = [[command_seconds(it, str(file)) for it in ("review", "show")] for _round in range(5)]
    review, show = map(median, zip(*pairs, strict=True))
    print(f"  a second review {review:.2f} s, show {show:.2f} s: {review / show:.2f}x")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=["piquet", "gosu"])
    with TemporaryDirectory() as scratch:
        compare(parser.parse_args().game, scratch)
