"""Draws the pictures of the README and the docs, from the bundled examples."""

import asyncio
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from moviola.replays.model.replay import Replay
from moviola.replays.play import start_game
from moviola.replays.play.local_session import LocalSession
from moviola.replays.play.open_game import OpenGame
from moviola.replays.store.loading import EXAMPLES, load
from moviola.tui.app import Moviola
from moviola.tui.screens.base_screen import BaseScreen
from moviola.tui.screens.table.table_screen import TableScreen
from moviola.tui.screens.viewer.viewer import Viewer
from moviola.tui.settings import Settings

FOLDER = Path(__file__).parent.parent / "docs" / "pictures"


def in_play(replay: Replay, step: int) -> BaseScreen:
    """As the player to move after that step has the table."""
    mover = replay.timeline.states[replay.timeline.end_of_move(step)].to_move
    bots = {name: "casual" for seat, name in enumerate(replay.players) if seat != mover}
    session = LocalSession(start_game.fork(replay, step, bots))
    session.file = None  # or it would be kept in the library
    return TableScreen(session)


def in_viewer(replay: Replay, step: int) -> BaseScreen:
    return Viewer(OpenGame(replay), step)


SCENES: dict[str, tuple[Callable[[Replay, int], BaseScreen], str, int, tuple[int, int]]] = {
    "piquet": (in_play, "2-*", 40, (100, 30)),
    "gosu": (in_play, "4-*", 190, (120, 40)),
    "viewer": (in_viewer, "1-*", 12, (104, 33)),
}


async def picture(name: str) -> str:
    screen, example, step, size = SCENES[name]
    replay = load(next(EXAMPLES.glob(example)))
    replay.notes.clear()
    app = Moviola(Settings(), partial(screen, replay, step))
    async with app.run_test(size=size) as pilot:
        await pilot.pause(0.5)
        svg = app.export_screenshot(simplify=True)
    # Rich's picture would fetch its font.
    svg = re.sub(r"@font-face \{.*?\}", "", svg, flags=re.DOTALL)
    return svg.replace("Fira Code,", "DejaVu Sans Mono, Menlo, Consolas,")


if __name__ == "__main__":
    for name in SCENES:
        (FOLDER / f"{name}.svg").write_text(asyncio.run(picture(name)), encoding="utf-8")
