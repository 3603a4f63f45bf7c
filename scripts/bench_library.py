"""Times the home screen, the library and quitting with 5,000 saved games, and with 10.

Each figure is this process's CPU time until the screen shows the result: the median of seven runs.
The only unfinished game is the oldest, so that Continue has to pass all the others.
"""

import asyncio
import gc
import os
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time
from unittest.mock import patch

from msgspec.structs import replace

from moviola.replays.store import folders, index, library
from moviola.replays.store.cache import cache_path
from moviola.replays.store.library_entry import refereed_entry
from moviola.tui.app import Moviola
from moviola.tui.screens.library import Library
from moviola.tui.settings import Settings

FEW, MANY, RUNS = 10, 5000, 7


@contextmanager
def library_of(games: int, indexed: bool) -> Iterator[None]:
    texts = [path.read_bytes() for path in library.examples() if path.suffix == ".jsonl"]
    with (
        TemporaryDirectory() as home,
        patch.object(folders, "user_data_path", return_value=Path(home)),
        patch.object(folders, "user_cache_path", return_value=Path(home)),
    ):
        folders.games_folder().mkdir()
        unfinished = b"".join(texts[0].splitlines(keepends=True)[:40])
        for number in range(games):
            path = folders.games_folder() / f"{number}.jsonl"
            path.write_bytes(texts[number % len(texts)] if number else unfinished)
            os.utime(path, (10**9 + number, 10**9 + number))
        if indexed:
            saved, examples = library.saved_and_examples()
            with (
                index.LibraryIndex() as cache
            ):  # copies of a game have the same size: examine only one
                found = {
                    size: refereed_entry(s)
                    for size, s in {s.size: s for s in saved + examples}.items()
                }
                for stamp in saved + examples:
                    cache.add(replace(found[stamp.size], stamp=stamp))
        yield


async def time_screens() -> dict[str, float]:
    unfinished = refereed_entry(library.saved_and_examples()[0][-1])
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
        times["the filter's slowest key"] = max(keys)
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


def compare() -> None:
    gc.set_threshold(20_000)  # as the command does
    print(f"| CPU time | index | {FEW} games | {MANY:,} games | ratio |\n|---|---|---|---|---|")
    for indexed, label in ((True, "kept"), (False, "deleted")):
        few, many = measure(FEW, indexed), measure(MANY, indexed)
        for name in few:
            times = f"{few[name] * 1000:.0f} ms | {many[name] * 1000:.0f} ms"
            print(f"| {name} | {label} | {times} | {many[name] / few[name]:.1f} |")


if __name__ == "__main__":
    compare()
