"""The viewer opens with the ruling, at the step that it is about."""

import pytest

from moviola.replays.play.open_game import OpenGame
from moviola.replays.store.loading import loads
from moviola.tui.screens.viewer.viewer import Viewer
from tests.replays.story import disputed_sheets as sheets
from tests.tui.pilots import using


@pytest.mark.parametrize(
    ("text", "line", "opening"),
    [
        (sheets.THIRTEEN_CARDS, "Bruno plays with 13", "Bruno plays with 13 cards. Bruno scores"),
        (sheets.PAD, "Ada wins", "Ada wins, 135 to 89, for a settlement of 324. Ada Bruno deal 1"),
    ],
    ids=["irregular", "pad"],
)
async def test_it_opens_with_the_ruling(text, line, opening):
    async with using(lambda: Viewer(OpenGame(loads(text)))) as user:
        assert user.screen.story.line(user.screen.step).startswith(line)
        assert opening in " ".join(user.text("#why").split())
