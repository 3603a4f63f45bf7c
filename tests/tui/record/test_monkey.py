"""Whatever is picked, in whatever order, the file reads as the sheet on the screen."""

from contextlib import suppress
from random import Random

import pytest

from moviola.core.errors import InputError
from moviola.core.registry import GAMES
from moviola.replays.store.loading import load
from moviola.replays.story.story import Story
from moviola.tui.forms import sheet_rows
from moviola.tui.screens.record.first_page import first_leaf
from moviola.tui.screens.record.ruling_panel import ruling
from tests.tui.record.forms import blank


def meddle(draft, luck, turns):
    layout = first_leaf
    for _turn in range(turns):
        leaf = layout(draft.sheet, draft.replay)
        ruling(Story(draft.replay), leaf.span)
        with suppress(InputError):
            match act := luck.choice(leaf.rows).act:
                case sheet_rows.Field(text=text):
                    for _pick in range(luck.choice([1, 1, 2, 5])):
                        chips = (chip for shelf in act.shelves(text) for chip in shelf.chips)
                        text = luck.choice([chip.text for chip in chips if chip.text] or [text])
                    draft.change(act.read(text.strip()))
                case sheet_rows.Switch():
                    draft.change(act.sheet)
                case sheet_rows.Turn():
                    draft.change(act.sheet or draft.sheet)
                    layout = act.to
        if luck.random() < 0.12:
            layout = first_leaf


@pytest.mark.parametrize("game", GAMES)
def test_picking_at_random(game, tmp_path):
    draft = blank(game, tmp_path / "sheet.toml")
    meddle(draft, Random(1), 40)
    assert load(draft.path).fingerprint() == draft.replay.fingerprint()
