"""The coach at the table: its work in the background, its line after a deal, and its report."""

from moviola.replays.coach.review import advice_task
from moviola.replays.coach.tasks import cached
from moviola.replays.play.local_session import LocalSession
from moviola.replays.play.session import Action
from moviola.replays.store.cache import cache_path
from moviola.replays.story.story import Story
from tests.replays.coach.blunders import LAST_BATTLE
from tests.tui.pilots import at_table, from_sheet, using

BEFORE_THE_PASS = LAST_BATTLE.replace('moves = ["pass"]', "")


async def make_the_mistake(user):
    board = user.screen.board
    board.offer(board.scene.story.notation.parse(board.state, "pass"))
    await user.settle()


async def test_the_hint_is_ready_before_it_is_asked_for_and_a_battle_gets_its_line():
    host, table = from_sheet(BEFORE_THE_PASS.replace("battles = 2", ""), {"Bruno": "casual"})
    async with using(table, think_ahead=True) as user:
        await user.screen.coach._background.finish()
        assert cached(advice_task(Story(host.replay, 0), host.step))

        await make_the_mistake(user)

        await user.sees("Coach: ")
        assert user.screen.board.is_count()


async def test_with_the_setting_off_nothing_is_worked_out_until_the_report_is_asked_for():
    _host, table = from_sheet(BEFORE_THE_PASS, {"Bruno": "casual"})
    async with using(table, think_ahead=False) as user:
        await make_the_mistake(user)
        while not user.screen.playback.is_over:
            await user.press("enter")
        assert not cache_path().exists()

        await user.click("report")
        await user.sees("Ada made 1 mistake in 1 decision")
        await user.press("1")

        await user.sees("f: try it again")


def test_people_at_one_keyboard_get_no_line_and_no_report_until_the_end():
    session = LocalSession(at_table("gosu2", seats=("Ada", "Bruno"))[0])

    assert not session.allows(Action.REMARK)
    assert not session.allows(Action.REPORT)
