"""The table on screen, with the other player elsewhere."""

import stat
from contextlib import AsyncExitStack
from random import Random

import pytest
from msgspec.structs import replace
from textual.widgets import Input, OptionList

from moviola.core.events import Resign, TakenBack
from moviola.replays.coach.par import par_tasks
from moviola.replays.play.network import hosting, protocol
from moviola.replays.play.network.guest_session import GuestSession
from moviola.replays.play.network.host_session import HostSession
from moviola.replays.play.network.invitation import Invitation
from moviola.replays.play.network.joining import copy_saver, joined
from moviola.replays.play.seat import Respond, TakeBack
from moviola.replays.play.session import Action
from moviola.replays.story.story import Story
from moviola.tui.app import Moviola
from moviola.tui.screens.table.table_screen import TableScreen
from moviola.tui.settings import Settings
from tests.games import bot_of
from tests.replays.play.network.folders import Computer
from tests.replays.play.network.tables import DirectGuest, eventually, hosted_table_for, opened
from tests.tui.pilots import CTRL_C, running, using


def is_settled(user):
    return (
        isinstance(user.screen, TableScreen)
        and user.screen.playback.step == user.screen.session.watcher.step
    )


async def test_the_host_invites_chats_consents_and_plays_again():
    hosted_table = hosted_table_for("picchetto", "Ada,guest:[b]Bruno")
    async with opened(hosted_table) as server:
        await eventually(lambda: hosted_table.host.state.to_move == 0)
        async with using(lambda: TableScreen(HostSession(server))) as user:
            await user.sees(str(server.invitation(1)))
            await user.pilot.press("enter")
            assert user.app.clipboard == server.invitation(1).join_line
            bruno = DirectGuest(hosted_table, 1).listen()
            await user.sees("Keep the hand")
            assert not user.screen.check_action("hint", ())
            assert user.screen.session.open_game().replay.is_copy

            await user.pilot.press("q")
            await user.sees("Your guests cannot play")
            await user.pilot.press("n")

            bruno.guest.send(protocol.Say("[red]ciao"))
            await user.sees("[b]Bruno: [red]ciao")
            await user.pilot.press("c", *"hi", "enter")
            await eventually(lambda: [*bruno.listen().guest.chat][-1] == protocol.Said(0, "hi"))

            await user.pilot.press("space", "enter")
            await user.sees("Waiting for [b]Bruno")
            bruno.listen().move()
            bruno.listen().seat.submit(TakeBack())
            await user.sees("asks to take a move back")
            await user.sees("The move: [b]Bruno")
            await user.pilot.press("y")
            await eventually(
                lambda: isinstance(hosted_table.host.replay.timeline.events[-1], TakenBack)
            )

            bruno.connection.dismiss(None)
            await user.sees("away: [b]Bruno")
            bruno = DirectGuest(hosted_table, 1).listen()
            bruno.seat.submit(Resign(1))
            await user.sees("resigned")
            assert not user.screen.session.open_game().replay.is_copy
            first = user.screen
            await user.pilot.press("n")
            bruno.listen().guest.send(protocol.Say("bravo"))
            await user.sees("bravo")
            await user.sees("You have asked for a rematch")
            bruno.listen().guest.send(protocol.Again())
            await eventually(lambda: user.screen is not first and is_settled(user))
            assert not user.screen.playback.story.replay.finished
            assert hosted_table.host.file.path not in (None, first.session.file.path)


@pytest.mark.parametrize(("table", "keys"), [("picchetto", ["space", "enter"]), ("gosu2", ["d"])])
async def test_a_guest_moves_is_refused_a_take_back_and_outlasts_a_dropped_line(table, keys):
    hosted_table = hosted_table_for(table)
    async with opened(hosted_table) as server:
        await eventually(lambda: hosted_table.host.state.to_move is not None)
        seat, step = hosted_table.host.state.to_move, hosted_table.host.step
        async with (
            joined(server.invitation(seat), None) as connection,
            using(lambda: TableScreen(GuestSession(connection))) as user,
        ):
            for accepted in [*server.connections]:
                accepted.abort()
            await eventually(lambda: seat in hosted_table.presence.away)
            await eventually(
                lambda: seat not in hosted_table.presence.away and connection.guest.is_connected
            )
            await user.pilot.press(*keys)
            await eventually(lambda: connection.copy.seat.step > step and is_settled(user))
            await user.pilot.press("u")
            await user.sees("to agree")
            step = hosted_table.host.step
            hosted_table.host.submit(1 - seat, step, Respond(0, False))
            await eventually(lambda: "to agree" not in user.text())
            assert hosted_table.host.step == step


async def test_the_asker_is_told_if_a_take_back_is_refused_and_not_if_it_is_made():
    hosted_table = hosted_table_for("gosu2", "Ada,guest:Bruno")
    async with opened(hosted_table) as server:
        host, bruno = hosted_table.host, DirectGuest(hosted_table, 1)
        await eventually(lambda: host.state.to_move is not None)
        while host.state.to_move == 1:
            bruno.listen().move()
        session = HostSession(server)
        await session.submit(0, bot_of(host.game, "casual")(session.seat(0).state, Random(1)))
        for agrees, told in (False, ["Your move was not taken back."]), (True, []):
            assert await session.take_back() is None
            assert session.take_news() == []
            bruno.listen().seat.submit(Respond(host.request.number, agrees))
            assert [news.text for news in session.take_news()] == told


async def test_a_rematch_that_was_asked_for_earlier_is_shown_to_a_guest_who_comes_back():
    hosted_table = hosted_table_for("picchetto")
    async with opened(hosted_table) as server:
        hosted_table.host.submit(0, hosted_table.host.step, Resign(0))
        hosted_table.ask_for_rematch(0)
        async with (
            joined(server.invitation(1), None) as connection,
            using(lambda: TableScreen(GuestSession(connection))) as user,
        ):
            await user.sees("Ada asks for a rematch. Press n to agree.")


async def test_an_invitation_can_be_copied_saved_and_given_another_address(home, monkeypatch):
    monkeypatch.setattr("moviola.tui.input_queue._QUIT_DELAY", 0.001)
    hosted_table = hosted_table_for("picchetto", "Ada,guest:Bruno")
    async with (
        opened(hosted_table) as server,
        using(lambda: TableScreen(HostSession(server))) as user,
    ):
        await user.sees("moviola://")
        await user.burst(CTRL_C)
        await user.sees("Ctrl+C again")
        assert (user.app.clipboard, user.app.return_code) == (server.invitation(1).join_line, None)

        await user.press("a", "down", "enter")
        await user.type("a b")
        await user.sees("is not an address")
        await user.press("a", "down", "enter")
        await user.type("10.1.2.3")
        await user.press("f", "enter")
        saved = home / "moviola-invitation.txt"
        await eventually(saved.exists)
    invitation = server.invitation(1)
    assert (Invitation.parse(saved.read_text()), invitation.address) == (invitation, "10.1.2.3")
    assert invitation.ssh_line in saved.read_text().splitlines()
    assert stat.S_IMODE(saved.stat().st_mode) == 0o600
    resumed = hosting.reopen(hosted_table.host.file.path)
    resumed.host.file.close()
    assert resumed.guest_list.address == "10.1.2.3"


async def test_a_guest_is_told_of_the_turn_of_unread_chat_and_of_a_host_that_left(monkeypatch):
    hosted_table, written = hosted_table_for("picchetto"), []
    monkeypatch.setattr("textual.app.App.bell", lambda _app: written.append("bell"))
    monkeypatch.setattr(
        "textual.drivers.headless_driver.HeadlessDriver.write",
        lambda _driver, data: written.extend([data] if "\x1b]2;" in data else []),
    )
    serving = AsyncExitStack()
    server = await serving.enter_async_context(opened(hosted_table))
    await eventually(lambda: hosted_table.host.state.to_move == 0)
    ada = DirectGuest(hosted_table, 0).listen()
    async with serving, joined(server.invitation(1), None) as connection:
        app = Moviola(Settings(pace="instant"), lambda: TableScreen(GuestSession(connection)))
        async with running(app) as user:
            await user.sees("Waiting for Ada")
            assert not app.screen.session.allows(Action.THINK_AHEAD)
            assert written == ["\x1b[22;2t\x1b]2;Ada and Bruno · Moviola\x1b\\"]
            ada.move()
            for line in "ciao", "ciao":
                ada.guest.send(protocol.Say(line))
            await user.sees("2 unread")
            assert written[1:] == ["\x1b]2;Your turn · Ada and Bruno · Moviola\x1b\\", "bell"]
            await user.pilot.press("c", "escape")
            assert "unread" not in user.text()
            ada.guest.send(protocol.Say("ciao"))
            await user.sees("1 unread")

            app.set_terminal_title("a\x1b\\\x07\x9c\nb")
            assert written[-1] == "\x1b]2;a\ufffd\\\ufffd\ufffd b\x1b\\"

            await serving.aclose()
            await user.sees("the host has left")
            await user.sees("The host has closed the table")
            async with opened(hosting.reopen(hosted_table.host.file.path)):
                await eventually(lambda: connection.guest.is_connected)
                await user.sees("1 unread (c) · away: Ada")
                assert [line.text for line in connection.guest.chat] == ["ciao"] * 3
    assert (written.count("bell"), written[-1]) == (1, "\x1b]2;\x1b\\\x1b[23;2t")


@pytest.mark.parametrize("keeps_a_file", [True, False])
async def test_only_a_guest_who_keeps_a_file_is_offered_anything_that_writes(keeps_a_file):
    hosted_table = hosted_table_for("picchetto")
    async with opened(hosted_table) as server:
        invitation = server.invitation(0)
        async with joined(
            invitation, copy_saver(invitation, None) if keeps_a_file else None
        ) as connection:
            hosted_table.host.submit(1, hosted_table.host.step, Resign(1))
            await connection.until(lambda: connection.copy.has_full_record)
            async with using(lambda: TableScreen(GuestSession(connection))) as user:
                await user.pilot.press("v")
                await user.sees("referee")
                offered = {key.action for key in user.screen.active_keys()}
    writing = {"share", "dialog('note')", "dialog('fork')"}
    assert offered & writing == (writing if keeps_a_file else set())


@pytest.mark.parametrize("hints", [True, False])
async def test_between_people_the_coach_works_during_the_game_only_if_hints_are_on(hints):
    hosted_table = hosted_table_for("picchetto", "Ada,guest:Bruno")
    hosted_table.guest_list = replace(hosted_table.guest_list, hints=hints)
    async with opened(hosted_table) as server:
        await eventually(lambda: hosted_table.host.state.to_move is not None)
        session = HostSession(server)
        allowed = map(session.allows, [Action.THINK_AHEAD, Action.REMARK, Action.REPORT])
        assert list(allowed) == [hints, hints, False]
        assert par_tasks(Story(session.open_game().replay)) == {}


async def test_from_the_home_screen_one_hosts_and_another_joins(monkeypatch):
    amended = hosting.amended
    monkeypatch.setattr(
        hosting,
        "amended",
        lambda listed, hints, folder: amended(listed, "127.0.0.1", 0, None, hints),
    )
    async with using() as host:
        await host.click("With a friend")
        await host.click("Host a table")
        await host.press("enter")
        await host.click("Directly")
        await host.click("Let everyone ask the coach")
        await host.click("Start")
        await host.sees("moviola://")
        await host.pilot.press("enter")
        async with using() as guest:
            await guest.click("With a friend")
            await guest.click("Join a table")
            guest.screen.query_one(Input).value = host.app.clipboard
            await guest.pilot.press("enter")
            await guest.sees("hints on")
            await host.sees("hints on")
            await guest.pilot.press("q")
            await guest.sees("With a friend")
        await host.sees("away: Player 2")


async def test_by_folder_a_guest_joins_moves_and_finds_the_move_sent_on_coming_back(
    tmp_path, monkeypatch, moviola
):
    host = Computer(tmp_path / "host", monkeypatch, moviola).use()
    guest = Computer(tmp_path / "guest", monkeypatch, moviola, host.folder)

    async def answer(user, text):
        user.screen.query_one(Input).value = str(text)
        await user.pilot.press("enter")

    async with using() as user:
        await user.click("With a friend")
        await user.click("Host a table")
        await user.press("enter")
        await user.click("Through a folder")
        await answer(user, tmp_path / "typo")
        await user.settle()
        assert "This is not a folder." in " ".join(user.text("#dialog").split())
        await answer(user, host.folder)
        await user.click("Start")
        await user.sees("@folder/")
        await user.pilot.press("enter", "q")
        invitation = user.app.clipboard
        await eventually(lambda: is_settled(user) and user.screen.session.watcher.step)
        if (seat := user.screen.session.seat(0)).state.to_move == 0:
            assert seat.submit(bot_of(seat.replay.game, "casual")(seat.state, Random(1))) is None
        await user.pilot.press("q")
        await user.sees("With a friend")
    guest.use()
    async with using() as user:
        await user.click("With a friend")
        await user.click("Join a table")
        await answer(user, invitation)
        await user.sees("Where is the folder")
        await answer(user, host.folder)
        await eventually(lambda: is_settled(user))
        await user.pilot.press("q")
        await user.click("Your turn")
        await eventually(lambda: is_settled(user) and user.screen.board.scene.active)
        await user.pilot.press("space", "enter")
        await user.sees("Sent: ")
        await user.pilot.press("q")
        await user.sees("Player 2")
        await user.pilot.press("up", "up", "enter")
        await user.sees("Sent: ")
    host.use()
    async with using() as user:
        await user.sees("Your turn")
        assert user.screen.query_one(OptionList).highlighted == 0  # so Enter opens that game
