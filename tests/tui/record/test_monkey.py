"""Whatever is picked, in whatever order, the file reads as the sheet on the screen."""

from contextlib import suppress
from random import Random

import pytest

from moviola.core.errors import InputError
from moviola.core.registry import GAMES
from moviola.replays.store.loading import load
from moviola.replays.story.ruling import ruling_on
from moviola.replays.story.story import Story
from moviola.tui.forms import sheet_rows
from moviola.tui.screens.record.first_page import first_page
from tests.tui.record.forms import blank


def edit_at_random(draft, rng, turns):
    layout = first_page
    for _turn in range(turns):
        page = layout(draft.sheet, draft.replay)
        story = Story(draft.replay)
        for steps in None, *(span.steps for span in story.long_spans()[-1:]):
            ruling_on(story, steps)
        with suppress(InputError):
            match action := rng.choice(page.rows).action:
                case sheet_rows.Field(text=text):
                    for _pick in range(rng.choice([1, 1, 2, 5])):
                        choices = (
                            choice
                            for group in action.choice_groups(text)
                            for choice in group.choices
                        )
                        text = rng.choice(
                            [choice.text for choice in choices if choice.text] or [text]
                        )
                    draft.change(action.read(text.strip()))
                case sheet_rows.NextAnswer():
                    draft.change(action.sheet)
                case sheet_rows.GoToPage():
                    draft.change(action.sheet or draft.sheet)
                    layout = action.to
        if rng.random() < 0.12:
            layout = first_page


@pytest.mark.parametrize("game", GAMES)
def test_picking_at_random(game, tmp_path):
    draft = blank(game, tmp_path / "sheet.toml")
    edit_at_random(draft, Random(1), 40)
    assert load(draft.path).fingerprint() == draft.replay.fingerprint()
