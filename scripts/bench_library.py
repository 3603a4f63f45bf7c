"""Times the home screen, the library and quitting with 5,000 saved games, and with 10;
and `moviola find` with 5,000, and with 50.

Each figure is this process's CPU time until the screen shows the result: the median of seven runs.
The only unfinished game is the oldest, so that Continue has to pass all the others.
"""

import asyncio
import gc
import os
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time
from unittest.mock import patch

from earlier import COMMAND, childrens_seconds
from msgspec.structs import replace

from moviola.replays.library import saved_games
from moviola.replays.library.entry import FileVersion
from moviola.replays.library.index import IndexedGame, LibraryIndex, read_game
from moviola.replays.store import folders
from moviola.replays.store.cache import cache_path
from moviola.tui.app import Moviola
from moviola.tui.screens.library import Library
from moviola.tui.settings import Settings

FEW, MANY, RUNS = 10, 5000, 7


@contextmanager
def library_of(games: int, indexed: bool) -> Iterator[None]:
    texts = [path.read_bytes() for path in saved_games.examples() if path.suffix == ".jsonl"]
    with (
        TemporaryDirectory() as home,
        patch.dict(os.environ, XDG_DATA_HOME=home, XDG_CACHE_HOME=home, HOME=home),
    ):
        folders.games_folder().mkdir(parents=True)
        unfinished = b"".join(texts[0].splitlines(keepends=True)[:40])
        for number in range(games):
            path = folders.games_folder() / f"{number}.jsonl"
            path.write_bytes(texts[number % len(texts)] if number else unfinished)
            os.utime(path, (10**9 + number, 10**9 + number))
        if indexed:
            files = saved_games.in_library()
            # Copies of a game have the same size, so only one of them is read.
            read = {size: read_game(s) for size, s in {s.size: s for s in files}.items()}
            with LibraryIndex() as index:
                index.add([copy_of(read[stamp.size], stamp) for stamp in files])
        yield


def copy_of(game: IndexedGame, stamp: FileVersion) -> IndexedGame:
    words = game.keywords.words | {f"game{stamp.path.stem}"}
    return IndexedGame(replace(game.entry, stamp=stamp), replace(game.keywords, words=words))


async def time_screens() -> dict[str, float]:
    unfinished = read_game(saved_games.saved_and_examples()[0][-1]).entry
    app, times, since = Moviola(Settings(name="Zeno")), {}, process_time()

    async def until(text: str) -> None:
        while not any(text in row.text for row in app.screen._compositor.render_strips()):
            if not app.is_running or process_time() > since + 20:
                raise TimeoutError(text)
            await asyncio.sleep(0.02)

    @contextmanager
    def timed(name: str) -> Iterator[None]:
        since = process_time()
        yield
        times[name] = process_time() - since

    async with app.run_test() as pilot:
        await until(unfinished.players[0])
        times["home, with Continue"] = process_time() - since
        with timed("the library's first rows"):
            await app.push_screen(Library())
            await until(".jsonl")
        await pilot.press("/")
        keys = []
        for letter in "gosu":
            with timed("key"):
                await pilot.press(letter)
            keys.append(times.pop("key"))
        times["the search's slowest key"] = max(keys)
    async with Moviola(Settings(name="Ada")).run_test() as pilot:
        await pilot.pause(0.1)
        since = process_time()
    await asyncio.get_running_loop().shutdown_default_executor()
    return times | {"quitting from home": process_time() - since}


def measure(games: int, indexed: bool) -> dict[str, float]:
    runs = defaultdict(list)
    with library_of(games, indexed):
        for _run in range(RUNS):
            if not indexed:
                cache_path().unlink(missing_ok=True)
            for name, seconds in asyncio.run(time_screens()).items():
                runs[name].append(seconds)
    return {name: median(seconds) for name, seconds in runs.items()}


def time_find(games: int) -> dict[str, float]:
    """The whole command, in a process of its own."""
    times = {}
    with library_of(games, indexed=True):
        for query in "game7", "capot", "zebra":
            runs = []
            for _run in range(RUNS):
                since = childrens_seconds()
                subprocess.run([*COMMAND, "find", query], check=True, stdout=subprocess.DEVNULL)
                runs.append(childrens_seconds() - since)
            times[query] = median(runs)
    return times


def search() -> None:
    """One game matches game7, a quarter of them capot, and none zebra."""
    few, many = time_find(50), time_find(MANY)
    print(f"| moviola find | 50 games | {MANY:,} games | ratio |\n|---|---|---|---|")
    for query in few:
        times = f"{few[query] * 1000:.0f} ms | {many[query] * 1000:.0f} ms"
        print(f"| {query} | {times} | {many[query] / few[query]:.1f} |")


def compare() -> None:
    gc.set_threshold(20_000)  # as the command does
    print(f"| CPU time | index | {FEW} games | {MANY:,} games | ratio |\n|---|---|---|---|---|")
    for indexed, label in ((True, "kept"), (False, "deleted")):
        few, many = measure(FEW, indexed), measure(MANY, indexed)
        for name in few:
            times = f"{few[name] * 1000:.0f} ms | {many[name] * 1000:.0f} ms"
            print(f"| {name} | {label} | {times} | {many[name] / few[name]:.1f} |")


if __name__ == "__main__":
    search()
    compare()
