"""Measures Moviola beside its peers, in one run. It needs a Unix.

python scripts/benchmark.py [play] [read] [seek] [start] [memory] [scale] [think] [solver]
                            [accounts] [library] [page] [network]

Install Moviola with `pip install '.[peers]'`, not as editable: start-up needs its byte code.
The things compared take turns, round after round, so that other load on the machine affects them
all alike. Each figure is the median of its rounds.
"""

import asyncio
import json
import os
import pty
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

import bench_accounts
import bench_library
import bench_network
import bench_page
import bench_peers as peers
import bench_solver
import earlier

from moviola.core.game import AnyGame
from moviola.core.registry import GAMES, find_game
from moviola.replays.export.sharing import export
from moviola.replays.model.header import Header
from moviola.replays.model.options import Overrides, configure
from moviola.replays.model.replay import Replay
from moviola.replays.play.open_game import OpenGame
from moviola.replays.simulation.bot_games import BotsHost
from moviola.replays.store.loading import loads
from moviola.tui.app import Moviola
from moviola.tui.screens.viewer.viewer import Viewer
from moviola.tui.settings import Settings

ROUNDS = 9
MOVIOLA = [str(Path(sys.executable).with_name("moviola"))]
EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("Library")
Empty().run()
"""

Trial = Callable[[], float]


def medians(trials: Mapping[str, Trial], rounds: int = ROUNDS) -> dict[str, float]:
    results = [{name: trial() for name, trial in trials.items()} for _round in range(rounds)]
    return {name: median(result[name] for result in results) for name in trials}


def report(figures: dict[str, float], unit: str, baseline: str) -> None:
    for name, figure in figures.items():
        amount = f"{figure:,.0f}" if figure >= 100 else f"{figure:.1f}"
        print(f"  {name:<36}{amount:>10} {unit:<8}{figure / figures[baseline]:6.2f}x", flush=True)


def moves_per_second(work: Callable[[], int]) -> Trial:
    """Moves per second of processor time. `work` returns how many moves it made."""

    def trial() -> float:
        start = time.process_time()
        return work() / (time.process_time() - start)

    return trial


def milliseconds(
    work: Callable[[], object], clock: Callable[[], float] = time.perf_counter
) -> Trial:
    def trial() -> float:
        start = clock()
        work()
        return 1000 * (clock() - start)

    return trial


def bots_game(name: str, seed: int, **changes: Any) -> Replay:
    game = find_game(name)
    rules, options = configure(game, Overrides(changes=changes))
    replay = Replay.empty(game, Header(name, rules, ("A", "B"), options))
    BotsHost(replay, seed).play_on(dict.fromkeys((0, 1), game.ai.bots["casual"]))
    return replay


def empty_replay(game: AnyGame, level: str) -> Replay:
    rules, options = configure(game, Overrides())
    bots = dict.fromkeys("AB", level)
    return Replay.empty(game, Header(game.name, rules, ("A", "B"), options, bots))


def random_play(game: str, games: int, env: Mapping[str, str] | None = None) -> float:
    """Moves a second, as `moviola simulate` reports them with random bots and one job."""
    flags = (
        f"simulate {game} --seats bot:random,bot:random --games {games} --jobs 1 --seed 1 --json"
    )
    figures = json.loads(subprocess.check_output([*earlier.COMMAND, *flags.split()], env=env))
    return float(figures["moves"] / figures["seconds"])


def play() -> None:
    print("Random play")
    trials = {
        "RLCard Uno, the bare game": moves_per_second(peers.uno_game),
        "RLCard Uno, its environment": moves_per_second(peers.uno_environment),
        "OpenSpiel Skat": moves_per_second(peers.skat),
    }
    with earlier.installed(earlier.RELEASE) as release:
        for name, games in ("piquet", 300), ("gosu", 600):
            trials[name.title()] = partial(random_play, name, games)
            trials[f"{name.title()}, the first release"] = partial(
                random_play, name, games, release
            )
        report(medians(trials), "moves/s", "RLCard Uno, the bare game")


def read() -> None:
    print("Reading and verifying replays")
    trials = {"python-chess read_game": moves_per_second(peers.chess_reader())}
    for name in GAMES:
        replays = [bots_game(name, seed) for seed in range(60)]
        texts = [export(replay, "jsonl").decode() for replay in replays]
        moves = sum(
            replay.timeline.is_move(step) and replay.timeline.states[step - 1].to_move is not None
            for replay in replays
            for step in range(1, replay.timeline.steps + 1)
        )

        def verify(texts: list[str] = texts, moves: int = moves) -> int:
            if any(loads(text).verdicts for text in texts):
                raise SystemExit("a sound replay was refused")
            return moves

        trials[name.title()] = moves_per_second(verify)
    report(medians(trials), "moves/s", "python-chess read_game")


def seek() -> None:
    """Times a jump until the new screen is rendered. The terminal's drawing is not included."""

    async def jumps(replay: Replay) -> float:
        app, rng, times = Moviola(Settings(), lambda: Viewer(OpenGame(replay))), Random(1), []
        async with app.run_test(size=(120, 40)) as pilot:
            await pilot.pause()
            viewer = app.screen
            assert isinstance(viewer, Viewer)
            for _jump in range(40):
                start = time.process_time()
                viewer.seek(rng.randrange(replay.timeline.steps))
                await pilot.pause(0)
                viewer._compositor.render_strips()
                times.append(1000 * (time.process_time() - start))
        return median(times)

    print("Jumping to a step in the viewer, at 120x40")
    games = bots_game("piquet", 1), bots_game("piquet", 1, target=1500)
    trials = {
        f"{replay.timeline.steps} steps": partial(lambda r: asyncio.run(jumps(r)), replay)
        for replay in games
    }
    report(medians(trials, 5), "ms", next(iter(trials)))


def draw_first_screen(command: list[str]) -> None:
    """Runs the command until it has written the word "Library" to a terminal."""
    ours, theirs = pty.openpty()
    shown = b""
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs) as process:
        os.close(theirs)
        while b"Library" not in shown:
            shown += os.read(ours, 2**16)
        process.kill()
    os.close(ours)


def finish(command: list[str], env: Mapping[str, str] | None = None) -> None:
    subprocess.run(command, env=env, stdout=subprocess.DEVNULL, check=True)


def compare_commands(title: str, commands: Mapping[str, Callable[[], None]]) -> None:
    """Reports each beside the first, both by the clock and in processor time."""
    clocks = {"by the clock": time.perf_counter, "in processor time": earlier.childrens_seconds}
    for clock_name, clock in clocks.items():
        print(f"{title}, {clock_name}")
        trials = {name: milliseconds(command, clock) for name, command in commands.items()}
        report(medians(trials, 31), "ms", next(iter(trials)))


def start() -> None:
    empty_app = partial(draw_first_screen, [sys.executable, "-c", EMPTY_APP])
    home = partial(draw_first_screen, MOVIOLA)
    compare_commands("The first screen", {"an empty Textual app": empty_app, "moviola": home})
    with earlier.installed(earlier.RELEASE) as release:
        for name in GAMES:
            # The first release writes the game, so that both can read the same file.
            flags = f"simulate {name} --games 1 --jobs 1 --seed 1 --out {name}"
            finish([*earlier.COMMAND, *flags.split()], release)
            show = [*earlier.COMMAND, "show", str(next(Path(name).iterdir()))]
            compare_commands(
                f"`show` on a game of {name.title()}",
                {
                    "the first release": partial(finish, show, release),
                    "today": partial(finish, show),
                },
            )


def peak_megabytes(*arguments: str) -> float:
    """Run from a small helper process, since a child's peak includes its parent's memory."""
    probe = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], capture_output=True); "
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    peak = int(subprocess.check_output([sys.executable, "-c", probe, *MOVIOLA, *arguments]))
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def memory() -> None:
    for name in GAMES:
        print(f"Peak memory of simulate, {name.title()}, in one process")
        command = "simulate", name, "--seed", "1", "--jobs", "1", "--games"
        peaks = {f"{n:,} games": peak_megabytes(*command, str(n)) for n in (1000, 10_000)}
        report(peaks, "MB", "1,000 games")


def scale() -> None:
    games = bots_game("piquet", 1), bots_game("piquet", 1, target=1500)
    for form in ("jsonl", "sheet"):
        print(f"Opening a Piquet game as {form}")
        texts = {f"{r.timeline.steps} steps": export(r, form).decode() for r in games}
        trials = {name: milliseconds(partial(loads, text)) for name, text in texts.items()}
        report(medians(trials), "ms", next(iter(trials)))


def think() -> None:
    print("A move of bot:strong, against bot:casual")
    for game in map(find_game, GAMES):
        times: list[float] = []

        def timed(view: Any, rng: Random, game: AnyGame = game, times: list[float] = times) -> Any:
            start, move = time.process_time(), game.ai.bots["strong"](view, rng)
            if len(game.rules.legal(view)) > 1:
                times.append(1000 * (time.process_time() - start))
            return move

        for seed in range(10):
            BotsHost(empty_replay(game, "casual"), seed).play_on({0: timed})
        print(f"  {game.title:<34} median {median(times):.0f} ms, worst {max(times):.0f} ms")


PARTS = {part.__name__: part for part in (play, read, seek, start, memory, scale, think)}
PARTS |= {
    "solver": bench_solver.compare,
    "accounts": bench_accounts.compare,
    "library": bench_library.compare,
    "search": bench_library.search,
    "page": bench_page.compare,
    "network": bench_network.compare,
}

if __name__ == "__main__":
    if not PARTS.keys() >= set(sys.argv[1:]):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as home:
        os.chdir(home)
        os.environ.update(
            HOME=home, XDG_DATA_HOME=home, XDG_CONFIG_HOME=home, XDG_CACHE_HOME=home, LANGUAGE="en"
        )
        for part in sys.argv[1:] or PARTS:
            PARTS[part]()
