"""The tables as ssh guests and macOS Terminal get them, with every colour rounded to one of 256."""

import pytest
from rich.color import Color, ColorSystem
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from moviola.tui.widgets.canvas import BUTTON
from tests.tui.pilots import User, at_table, using


def rounded(colour):
    return colour and Color.from_triplet(colour.downgrade(ColorSystem.EIGHT_BIT).get_truecolor())


def rounded_segment(segment):
    colours = Style.from_color(rounded(segment.style.color), rounded(segment.style.bgcolor))
    return Segment(segment.text, segment.style + colours)


class UserWith256Colours(User):
    def rows(self):
        return [Strip(map(rounded_segment, row)) for row in super().rows()]

    def background(self, selector):
        return rounded(self.screen.query_one(selector).rich_style.bgcolor).triplet


@pytest.mark.parametrize("theme", ["moviola", "moviola-light"])
@pytest.mark.parametrize("table", ["picchetto", "gosu2"])
async def test_the_cloth_stays_green_and_the_panels_stay_apart(table, theme, snapshot):
    async with using(at_table(table, moves=7)[1], theme=theme) as user:
        user = UserWith256Colours(user.pilot)
        cloth = user.background("Board")
        assert cloth.green > cloth.red == cloth.blue
        panels = [user.background(each) for each in ("TableView", "#prompt", "KeyBar")]
        assert len({cloth, rounded(BUTTON.bgcolor).triplet}) == 2
        assert len({cloth, *panels}) == 4
        assert user.picture() == snapshot


@pytest.mark.parametrize("theme", ["moviola", "moviola-light"])
async def test_the_chosen_row_of_the_new_game_form_stays_green(theme):
    async with using(theme=theme) as user:
        await user.click("Piquet")
        user.screen.set_focus(None)
        await user.sees("The Italian game")
        segments = (each for row in UserWith256Colours(user.pilot).rows() for each in row)
        paper = next(each for each in segments if "Italian" in each.text).style.bgcolor.triplet
        assert paper.green > paper.red == paper.blue
