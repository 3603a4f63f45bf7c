"""The table as one of two keyboards has it: Ada is here, and Bruno is somewhere else."""

import asyncio

from moviola.core.events import TakenBack
from moviola.replays.play.open_game import OpenGame
from moviola.replays.play.seat import Respond, TakeBack
from moviola.replays.play.session import Action, Session
from moviola.replays.store.folders import has_games
from moviola.tui.screens.table.table_screen import TableScreen
from tests.games import play_on, sit_down
from tests.tui.pilots import using


class GuestLike(Session):
    def __init__(self, host):
        super().__init__([0], host.seat(0))

    def seat(self, person):
        return self.watcher

    def open_game(self):
        return OpenGame(self.watcher.replay, has_coach=False, is_read_only=True)

    def allows(self, action):
        return action is not Action.HINT and super().allows(action)

    async def advance(self):
        await asyncio.Event().wait()


def after_brunos_exchange():
    host = play_on(sit_down("picchetto", seed=4), 1)
    assert host.state.to_move == 0
    return host, lambda: TableScreen(GuestLike(host))


async def test_news_keeps_a_half_made_move_and_a_request_is_put_in_mid_turn():
    host, opening = after_brunos_exchange()
    async with using(opening) as user:
        await user.press("space")
        user.screen.session.changes.announce()
        await user.settle()
        assert "Exchange 1 card" in user.text()
        host.seat(1).submit(TakeBack())
        user.screen.session.changes.announce()
        await user.sees("Bruno asks to take a move back")
        await user.pilot.press("y")
        await user.sees("Waiting for Bruno…")
        assert isinstance(host.replay.timeline.events[-1], TakenBack)


async def test_a_request_that_is_refused_leaves_the_game_as_it_was():
    host, opening = after_brunos_exchange()
    async with using(opening) as user:
        await user.pilot.press("space", "enter")
        await user.sees("Waiting for Bruno…")
        await user.pilot.press("u")
        await user.sees("Waiting for Bruno to agree…")
        state = host.state
        host.seat(1).submit(Respond(0, False))
        user.screen.session.changes.announce()
        await user.sees("Waiting for Bruno…")
        assert host.state == state


async def test_a_guest_has_neither_coach_nor_files():
    _host, opening = after_brunos_exchange()
    async with using(opening) as user:
        assert not {"hint", "save_as"} & {key.action for key in user.screen.active_keys()}
        await user.press("v")
        offered = {key.display for key in user.screen.active_keys()}
        assert "w" in offered
        assert not offered & set("ahsnfo")
    assert (has_games(), user.app.exit_message) == (False, "")
