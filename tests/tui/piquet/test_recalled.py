"""Deals that are half remembered, irregular, or only lines on a pad, in the viewer."""

from moviola.core.piquet.model.cards import label
from moviola.replays.play.open_game import OpenGame
from moviola.tui.screens.viewer.viewer import Viewer
from tests.replays.sheets.piquet.sheet_builders import sheet
from tests.tui.pilots import cards_shown, using


def rows(user):
    return [" ".join(line.split()) for line in user.text("Board").split("\n")]


async def test_a_score_that_is_not_certain_is_a_range_with_what_it_turns_on():
    replay = sheet(
        {
            "elder_calls": {"point": 7, "sequence": "septième major, quint to a jack", "set": ""},
            "answers": {"point": "good", "sequence": "good"},
            "younger_calls": {"set": "three aces, three kings, three queens"},
            "tricks": {"Ada": 7, "Bruno": 5},
            "last": "Bruno",
        }
    )
    async with using(lambda: Viewer(OpenGame(replay)), size=(120, 40)) as user:
        # 39 and the repique, 8 in play and the cards; each lead won back adds one to both.
        assert user.text("TitleBar").endswith("Ada 117–121  Bruno 15–19")
        assert "total 117–121 15–19" in rows(user)
        assert "In doubt:" in user.text("#why")


async def test_a_score_pad_ends_with_its_deals():
    pad = [{"scored": {"Ada": ada, "Bruno": bruno}} for ada, bruno in [(27, 13), (9, 24)]]
    async with using(lambda: Viewer(OpenGame(sheet(*pad, options={"deals": 2})))) as user:
        assert {"deal 1 27 13", "deal 2 9 24", "total 36 37"} <= set(rows(user))
        assert "0 tricks" not in user.text()


async def test_every_card_of_thirteen_can_be_read():
    younger = "TS AH QH TH 9H AC KC QC TC 9C KD 9D 8D"
    deal = {"irregular": True, "elder": "AS KS QS JS 9S KH JH JC AD QD JD TD", "younger": younger}
    async with using(lambda: Viewer(OpenGame(sheet(deal)), 3)) as user:
        assert set(map(label, younger.split())) <= cards_shown(user)
