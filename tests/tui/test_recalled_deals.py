"""The viewer in a deal that has every card, but its calls in words."""

from moviola.core.piquet.model.moves import Play
from moviola.replays.coach.mistakes import Decision, Loss
from moviola.replays.play.open_game import OpenGame
from moviola.replays.story.story import Story
from moviola.tui.screens.viewer.viewer import Viewer
from tests.replays.sheets.piquet.sheet_builders import sheet
from tests.tui.pilots import using

# Ada has 95 after seven tricks. She should cash A♥ to save the rubicon, and leads Q♣.
DEAL = {
    "elder": "KS TS AH QH QC JC TC AD QD JD TD 8D",
    "younger": "AS QS JS 9S 8S 7S KH AC KC KD 9D 7D",
    "elder_calls": {"point": "five cards"},
    "answers": {"point": "good"},
    "play": "AD 7D, QD KD, AS TS, QS KS, JD 9D, TD 7S, 8D 8S, QC KC, AC TC, JS JC, 9S QH, KH AH",
}


async def test_a_mistake_can_be_tried_again_and_has_a_better_line(monkeypatch):
    start = {"scores": {"Ada": 78, "Bruno": 104}, "deals_played": 5}
    replay = sheet(DEAL, options={"sinking": True}, **start)
    story = Story(replay)
    step = next(at for at in range(story.steps) if story.line(at) == "Ada leads Q♣")
    loss = Loss(Play("AH"), 5)
    mistake = Decision(step, 0, Play("QC"), "mistake", loss, None, loss)
    async with using(lambda: Viewer(OpenGame(replay), step)) as user:
        monkeypatch.setattr(type(user.screen.coach), "judged", [mistake])
        await user.press("b")
        await user.sees("Ada leads A♥")
        await user.press("escape", "f")
        assert user.screen.board.state.deal.hands[0] == ("AH", "QH", "QC", "JC", "TC")


async def test_every_choice_is_listed_with_its_reason():
    story = Story(sheet(DEAL, options={"sinking": True}))
    step = next(at for at in range(story.steps) if story.line(at) == "Ada leads A♦")
    async with using(lambda: Viewer(OpenGame(story.replay), step)) as user:
        await user.press("C")
        await user.sees("3 of these 12 choices are open to Bruno")
        assert "A♠: Bruno must follow suit to A♦" in user.text()
