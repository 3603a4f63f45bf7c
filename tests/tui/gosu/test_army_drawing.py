import pytest
from textual.geometry import Region

from moviola.core.gosu.model.army import Goblin
from moviola.core.gosu.model.options import built_in
from moviola.core.gosu.model.state import Player, State
from moviola.tui.gosu.army_drawing import ArmyPainter
from moviola.tui.gosu.choice_list import ChoiceList
from moviola.tui.gosu.move_menu import Menu, MenuItem
from moviola.tui.widgets.canvas import PLAIN, Canvas


def text_of(canvas):
    return "\n".join(canvas.strip(y, PLAIN).text for y in range(canvas.height))


@pytest.mark.parametrize("trapped", [False, True])
def test_no_built_in_name_is_cut_at_80_columns_even_beside_every_mark(trapped):
    for card in built_in().designs:
        army = Player().army.with_goblin(Goblin(card, "I.1", trapped, activated=True))
        state, canvas = State(built_in(), (Player(army=army),)), Canvas(80, 4)
        menu = Menu("", "", [MenuItem("a label that is longer than any real one", card.name)])
        ArmyPainter(canvas, state, ("Ada",), menu, None, (), {}, None).rows(0, 0, 80, 1)
        ChoiceList(canvas, built_in(), menu, None).lines(Region(0, 3, 80, 1), 0)
        *_above, row, hand = text_of(canvas).split("\n")
        assert card.name in row
        assert "●*" in row
        assert card.name in hand
