"""The coach on the screen: beside the viewer, and in Practice."""

import re

from moviola.replays.coach.retry_session import RetrySession
from moviola.replays.play.open_game import OpenGame, open_game
from moviola.replays.store.folders import games_folder
from moviola.replays.store.loading import loads
from moviola.tui.screens.practice import Practice
from moviola.tui.screens.viewer.viewer import Viewer
from tests.games import as_text
from tests.replays.coach.blunders import LAST_BATTLE
from tests.tui.pilots import using


async def go_to_the_mistake(user):
    await user.press("a")
    await user.sees("The coach's report")  # the log marks the mistake first, in the same words
    await user.click("Ada chose “pass”")


async def try_again(user, move):
    await user.sees("Try again ·")
    board = user.screen.board
    board.offer(board.scene.story.notation.parse(board.state, move))


async def test_at_a_mistake_the_panel_has_the_idea_and_the_figures_are_behind_w():
    async with using(lambda: Viewer(OpenGame(loads(LAST_BATTLE))), size=(120, 40)) as user:
        await go_to_the_mistake(user)
        await user.sees("On the cards: chance of winning.")
        assert re.search(r"Colossus +100%", user.text("Board"))
        assert "Do not pass at 5 to 7" in user.text("#why")
        assert "What changed" not in user.text()
        await user.press("w")
        await user.sees("play Colossus 100.0%")
        assert "What changed" in user.text()


async def test_q_closes_the_report_and_not_the_viewer():
    async with using(lambda: Viewer(OpenGame(loads(LAST_BATTLE)))) as user:
        await user.press("a")
        await user.sees("The coach's report")
        await user.press("q")
        assert isinstance(user.screen, Viewer)


async def test_the_better_line_can_be_stepped_through():
    async with using(lambda: Viewer(OpenGame(loads(LAST_BATTLE)))) as user:
        await go_to_the_mistake(user)
        await user.press("b")
        await user.sees("NOT PLAYED · the better line")
        assert "Do not pass at 5 to 7" in user.text()
        await user.press("end")
        await user.sees("Ada wins the game in this line.")
        assert "The real game: won by Bruno" in user.text()
        assert user.screen.board.state.winners == (0,)


async def test_a_retry_in_an_unfinished_game_shows_no_hidden_card_and_asks_nothing():
    whole = as_text(loads(LAST_BATTLE))
    unfinished = loads(whole[: whole.index('{"type": "battle_fought"')])
    async with using(lambda: Viewer(OpenGame(unfinished))) as user:
        await go_to_the_mistake(user)
        await user.press("f")
        assert isinstance(user.screen.session, RetrySession)
        assert user.screen.board.state.players[1].hand == ("?",)
        assert "Mistake" not in user.text()
        await try_again(user, "pass")
        await user.sees("That is the move that was made.")


async def test_practice_gives_a_mistake_to_make_again_and_then_the_reason():
    games_folder().mkdir(parents=True)
    (games_folder() / "lost.toml").write_text(LAST_BATTLE)
    async with using(Practice) as user:
        await user.sees("100.00 points of winning chance")
        await user.sees("0/1")
        await user.click("□")
        await try_again(user, "play Colossus")
        await user.sees("Right: “play Colossus”.")
        await user.click("See it in the game")
        await user.sees("Ada passes")
        await user.press("q")
        await user.sees("■ ")
        assert "□" not in user.text()


async def test_a_retry_solved_in_the_viewer_counts_in_practice():
    games_folder().mkdir(parents=True)
    (path := games_folder() / "lost.toml").write_text(LAST_BATTLE)
    async with using(lambda: Viewer(open_game(path))) as user:
        await user.press("a")
        await user.sees("go to that decision")
        await user.press("1")
        await user.click("f: try it again")
        await try_again(user, "play Colossus")
        await user.sees("Well found")
        user.app.push_screen(Practice())
        await user.sees("■ -100.0")


async def test_practice_with_an_empty_library_says_what_to_do():
    async with using(Practice) as user:
        await user.sees("Play a game, and your mistakes")
        await user.press("enter")
        assert isinstance(user.screen, Practice)
