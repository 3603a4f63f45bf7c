"""The deal of the fixtures: Ada is elder, with a point of 5 and A K Q J of spades."""

import pytest

from moviola.core.viewpoint import REFEREE
from moviola.replays.store.loading import loads
from moviola.tui.piquet.memory_panel import call_lines
from moviola.tui.settings import load_settings
from tests.games import FIXTURES
from tests.tui.pilots import cards_shown, from_sheet, using

SHEET = (FIXTURES / "piquet" / "deal.toml").read_text()
PLAY = SHEET.split('"""')[1].replace(",", " ").split()
ADAS_DISCARDS, TALON = {"7♥", "7♣", "7♦"}, {"J♣", "10♣", "10♦"}


def sheet_after(cards):
    return SHEET[: SHEET.index("play =")] + f'play = "{" ".join(PLAY[:cards])}"'


def after(cards, *bots):
    return from_sheet(sheet_after(cards), dict.fromkeys(bots, "casual"))[1]


async def test_the_table_remembers_the_calls_and_what_follows_from_them(snapshot):
    async with using(after(1, "Ada")) as user:
        # Bruno has the king of hearts, the king of clubs and the ace of diamonds, so Ada's run
        # is in spades. Her point may be in clubs, so the nine of spades is not certain.
        assert user.text("Memory").split("\n")[:9] == [
            "Ada called",
            "a point of 5",
            "a run of 4, A to J",
            "Must hold: ♠ K Q J",
            "Unseen",
            "♠  · K Q J  · 9 · ·",
            "♥  A · · · 10 · 8 7",
            "♣  A · · J 10 9 · 7",
            "♦  · K · · 10 · 8 7",
        ]
        assert user.picture() == snapshot
        await user.press("m")
        assert "Must hold" not in user.text()
    assert load_settings().memory is False


async def test_a_void_is_remembered_a_trick_is_a_line_and_w_explains_it():
    async with using(after(6, "Bruno")) as user:
        assert "Has none: ♠" in user.text("Memory")
        assert user.text("Log").split("\n")[-3:] == [
            "1.  A♠  7♠ → Ada",
            "2.  K♠ 10♠ → Ada",
            "3.  Q♠  8♣ → Ada",
        ]
        await user.press("w")
        await user.sees("Ada takes trick 3")
        await user.press("left", "left")
        await user.sees("Ada takes trick 2")
        await user.press("escape")
        await user.click("1.  A♠")
        await user.sees("Ada takes trick 1")


def test_a_younger_who_loses_the_calls_has_only_said_so():
    state = loads(sheet_after(1)).view(0).state
    assert list(call_lines(state, 1)) == ["point: below yours", "sequence: below yours"]


@pytest.mark.parametrize(
    ("bots", "setting", "is_open"),
    [(["Ada"], "bots", True), (["Ada"], "never", False), ([], "bots", False), ([], "always", True)],
)
async def test_a_counted_deal_is_laid_open_if_the_table_allows(bots, setting, is_open):
    async with using(after(23, *bots), open_hands=setting) as user:
        await user.press(*["enter"] * (2 - len(bots)))
        # 5 + 4 + ten leads + 10 for the cards, against two leads.
        assert (
            user.text("#prompt")
            .replace("\n", " ")
            .startswith(
                "Ada has the better of the deal, 29 to 2. "
                "The difference: the cards (+10) and the play (+8)."
            )
        )
        assert {"A♠", "A♦"} <= cards_shown(user)
        secrets = ADAS_DISCARDS | TALON
        assert cards_shown(user) & secrets == (secrets if is_open else set())


async def test_looking_back_opens_a_counted_deal_without_a_warning_and_nothing_later():
    host, opening = from_sheet(sheet_after(23), {"Ada": "casual"})
    async with using(opening) as user:
        await user.press("enter")
        counted = user.screen.playback.step
        await user.press("enter", "v", "v")
        await user.sees("Show the hidden cards anyway?")
        await user.press("n", "[", "left", "v")
        assert (user.screen.story.viewpoint, user.screen.story.steps) == (REFEREE, counted)
        assert counted < host.step


async def test_calling_nothing_is_not_called_sinking_nothing():
    sheet = SHEET[: SHEET.index("play =")].replace("[[deal]]", "options.sinking = true\n[[deal]]")
    sheet = sheet.replace('younger_discards = "8S 9H"\n', "")
    async with using(from_sheet(sheet, {"Bruno": "casual"})[1]) as user:
        await user.press("left")
        assert user.text("#prompt").startswith("You call nothing, and so hide what you hold.")
