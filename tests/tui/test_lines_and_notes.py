"""In the viewer: playing on from a tried move, keeping the line, editing notes, and the title."""

import shutil

import pytest

from moviola.core.viewpoint import REFEREE
from moviola.replays.model.notes import Note
from moviola.replays.play.open_game import OpenGame, open_game
from moviola.replays.store.annotations import annotate
from moviola.replays.store.loading import load, loads
from moviola.tui.screens.viewer.viewer import Viewer
from tests.games import FIXTURES, recorded
from tests.replays.coach.blunders import LAST_BATTLE
from tests.tui.pilots import cards_shown, using


@pytest.fixture
def sheet(tmp_path):
    return tmp_path / shutil.copy(FIXTURES / "piquet" / "deal.toml", tmp_path)


def viewing(path, step, viewpoint=REFEREE):
    return using(lambda: Viewer(open_game(path), step, viewpoint))


async def test_a_line_is_played_for_both_sides_kept_and_read_again(sheet):
    async with viewing(sheet, 12) as user:
        await user.press("t", "enter")
        await user.click("9♣")
        await user.sees("Ada leads 9♣")
        await user.press("u", "t")
        await user.type("9S")
        await user.press("right", "enter")  # from Bruno's 7♠ to his 10♠
        await user.press("n", "a", "ctrl+j", "b", "enter", "q")
        await user.click("step through the line")
        await user.sees("NOT PLAYED · Ada's line")
        await user.press("end")
        assert user.screen.board.state.deal.won == (0, 1)
    (note,) = load(sheet).notes
    assert (note.step, note.text, note.line) == (12, "a\nb", ("9S", "TS"))


async def test_a_finished_line_is_compared_with_the_real_deal(sheet):
    """Led a trick sooner, the losing 9♣ gives Bruno the last lead, which was Ada's."""
    async with viewing(sheet, 52) as user:
        await user.press("t")
        await user.type("9C")
        await user.press("g")
        await user.sees("The real game: score Ada 29, Bruno 2.")
        assert "This line: score Ada 28, Bruno 3." in user.text()
        assert "This line is worse for Ada by 2." in user.text()


async def test_from_a_seat_a_line_stops_before_a_hidden_card(sheet):
    annotate(sheet, Note.typed(12, "Ada", "Low", ["9S", "TS", "AD", "8D"]))
    hers = {"A♠", "K♠", "Q♠", "J♠", "9♠", "A♥", "10♥", "8♥", "A♣", "9♣", "K♦", "8♦"}
    async with viewing(sheet, 12, viewpoint=0) as user:
        await user.press("enter", "end", "enter")
        await user.sees("depends on hidden cards")
        assert cards_shown(user) <= hers | {"7♥", "7♣", "7♦"}
        assert set(user.screen.board.state.deal.hands[1]) == {"??"}
        await user.press("g", "n")
        assert set(user.screen.board.state.deal.hands[1]) == {"??"}


async def test_an_unfinished_game_gives_no_card_away_to_a_tried_draw():
    replay = loads(recorded("gosu2", moves=2))
    seat = replay.timeline.state.to_move
    async with using(lambda: Viewer(OpenGame(replay)), name=replay.players[seat]) as user:
        hand = user.screen.board.state.players[seat].hand
        await user.press("t")
        await user.type("draw 1")
        await user.sees("depends on hidden cards")
        assert user.screen.board.state.players[seat].hand == hand


async def test_a_gosu_line_is_made_with_the_boards_keys():
    async with using(lambda: Viewer(OpenGame(loads(LAST_BATTLE)), 1)) as user:
        await user.press("t", "enter", "1", "enter", "p", "enter")
        await user.sees("Ada wins the game in this line.")


async def test_a_note_is_edited_and_removed_and_the_game_gets_a_title(sheet):
    annotate(sheet, Note(9, "Ada", "First"))
    async with viewing(sheet, 9) as user:
        await user.press("e", "enter", "enter")
        assert load(sheet).notes == [Note(9, "Ada", "First")]
        await user.press("e", "enter")
        await user.type("!")
        await user.sees("† Ada: First!")
        assert [note.text for note in load(sheet).notes] == ["First!"]
        await user.click("edit or remove")
        await user.click("Remove it")
        await user.press("n", "enter")
        await user.sees("A note needs")
        await user.press("escape", "T")
        await user.type("[b]Club")
        await user.sees("[b]Club · deal 1")
        assert "†" not in user.text()
    assert (load(sheet).notes, load(sheet).given_title) == ([], "[b]Club")
