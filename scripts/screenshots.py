"""Draws the pictures of the README and the docs, from the bundled examples."""

import asyncio
import re
from pathlib import Path

from moviola.replays.store.library import EXAMPLES
from moviola.replays.store.loading import load
from moviola.tui.app import Moviola
from moviola.tui.screens.viewer.viewer import Viewer
from moviola.tui.settings import Settings

FOLDER = Path(__file__).parent.parent / "docs" / "pictures"
SCENES = {"piquet": ("1-*", 12, (104, 33)), "gosu": ("4-*", 144, (116, 39))}


async def picture(example: str, step: int, size: tuple[int, int]) -> str:
    replay = load(next(EXAMPLES.glob(example)))
    replay.notes.clear()
    app = Moviola(Settings(), lambda: Viewer(replay, step))
    async with app.run_test(size=size) as pilot:
        await pilot.pause(0.2)
        svg = app.export_screenshot(simplify=True)
    # Rich's picture would fetch its font.
    svg = re.sub(r"@font-face \{.*?\}", "", svg, flags=re.DOTALL)
    return svg.replace("Fira Code,", "DejaVu Sans Mono, Menlo, Consolas,")


if __name__ == "__main__":
    for name, scene in SCENES.items():
        (FOLDER / f"{name}.svg").write_text(asyncio.run(picture(*scene)), encoding="utf-8")
