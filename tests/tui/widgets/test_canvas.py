import pytest
from rich.cells import cell_len
from rich.style import Style

from moviola.replays.locale.catalogue import set_language
from moviola.replays.story.player_names import screen_names
from moviola.tui.widgets.canvas import Canvas, fit_name, padded

TWO_CELLS = ["漢", "👩‍👩‍👧", "❤️", "👍🏽", "🇮🇹", "e\u0301e\u0301"]


@pytest.mark.parametrize("sign", TWO_CELLS)
def test_a_grapheme_keeps_its_row_as_wide_as_the_others(sign):
    canvas = Canvas(8, 1)
    assert canvas.write(0, 0, f"Ada{sign}!") == 6
    assert canvas.strip(0, Style()).text == f"Ada{sign}!  "
    canvas.write(4, 0, "x")  # over half of it
    canvas.write(7, 0, sign)  # over the edge
    assert cell_len(canvas.strip(0, Style()).text) == 8


@pytest.mark.parametrize("sign", TWO_CELLS)
def test_a_name_is_cut_between_graphemes(sign):
    name = f"Annamaria {sign}{sign}"
    assert fit_name(name, 10).endswith(sign)
    for width in range(1, 16):
        assert cell_len(padded(fit_name(name, width), width)) == width


def test_bots_have_names_in_the_language_unless_a_person_has_taken_one():
    set_language("it")
    assert screen_names(["Ada", "bot:casual", "bot:casual-2"])[1:] == (
        "Bot Amatore",
        "Bot Amatore B",
    )
    assert screen_names(["Bot Esperto", "bot:strong"]) == ("Bot Esperto", "bot:strong")
