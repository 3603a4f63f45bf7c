from typing import get_args

import pytest
from rich.color import ColorSystem
from textual.geometry import Region

from moviola.core.gosu.model.army import Goblin
from moviola.core.gosu.model.options import built_in
from moviola.core.gosu.model.power_vocabulary import Effect
from moviola.core.gosu.model.state import Player, State
from moviola.core.gosu.text import short_text
from moviola.tui.gosu import card_drawing
from moviola.tui.gosu.army_drawing import ArmyPainter
from moviola.tui.gosu.choice_list import ChoiceList
from moviola.tui.gosu.move_menu import Menu, MenuItem
from moviola.tui.widgets.canvas import PLAIN, Canvas
from tests.tui.gosu.tables import text_of


@pytest.mark.parametrize("trapped", [False, True])
def test_no_built_in_name_is_cut_at_80_columns_even_beside_every_mark(trapped):
    for card in built_in().designs:
        army = Player().army.with_goblin(Goblin(card, "I.1", trapped, activated=True))
        state, canvas = State(built_in(), (Player(army=army),)), Canvas(80, 4)
        menu = Menu("", "", [MenuItem("a label that is longer than any real one", card.name)])
        ArmyPainter(canvas, state, ("Ada",), menu, None, (), {}, None).rows(0, 0, 80, 1)
        ChoiceList(canvas, built_in(), menu, None).lines(Region(0, 3, 80, 1), 0)
        row, *_between, hand = text_of(canvas).split("\n")
        assert card.name in row
        assert "●*" in row
        assert card.name in hand


def framed(name, **marks):
    canvas = Canvas(15, 4)
    goblin = Goblin(built_in().named[name], "I.1", **marks)
    card_drawing.draw(canvas, Region(0, 0, 15, 4), goblin, True, PLAIN)
    return text_of(canvas).split("\n")


def test_a_framed_card_has_its_name_power_clan_and_value():
    assert framed("Ideo", activated=True) == [
        "╭▲Ideo────────╮",
        "│●bury 4,     │",
        "│salvage 2    │",
        "╰Fire────●* 3 ╯",
    ]
    assert framed("Ideo", trapped=True)[1:] == [*["│░░░░░░░░░░░░░│"] * 2, "╰trapped─────*╯"]


def test_every_effect_has_a_short_form():
    assert {effect.__struct_config__.tag for effect in get_args(Effect)} == short_text._WORDS.keys()


def test_the_cards_colours_are_unchanged_by_256_colours():
    for style in map(card_drawing.card_style, built_in().designs):
        for colour in (style.color, style.bgcolor):
            assert colour.downgrade(ColorSystem.EIGHT_BIT).get_truecolor() == colour.triplet


def test_a_narrow_legend_keeps_each_sign_with_its_meaning():
    assert card_drawing.legend(33) == ["* free  ░ trapped", "● token  × just lost"]
    assert len(card_drawing.legend(78)) == 1
