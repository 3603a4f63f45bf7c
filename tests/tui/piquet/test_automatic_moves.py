"""Forced moves and sure winners. The deal is test_board's, in which Ada leads her spades first."""

import pytest

from moviola.core.events import TakenBack
from moviola.core.piquet.model.moves import Call, Discard
from moviola.core.registry import find_game
from moviola.replays.lessons.lesson import lessons_of
from moviola.replays.lessons.lesson_session import LessonSession
from moviola.replays.play.local_session import LocalSession
from moviola.replays.store.loading import load
from tests.games import play_on
from tests.tui.pilots import from_sheet, using
from tests.tui.piquet.test_board import sheet_after

ALL_WINNERS = """game = "piquet"
players = ["Ada", "Bruno"]
[[deal]]
dealer = "Bruno"
elder = "♠ A K Q J 10 9 8 7  ♥ A K Q J"
younger = "♥ 10 9 8 7  ♦ A K Q J 10 9 8 7"
talon = "AC KC QC JC TC 9C 8C 7C"
elder_discards = ""
younger_discards = ""
play = "AS 7D KS 8D QS 9D JS TD TS JD 9S QD 8S KD 7S AD"
"""

NO_SEQUENCE = """game = "piquet"
players = ["Ada", "Bruno"]
options.sinking = true
[[deal]]
dealer = "Bruno"
elder = "♠ A Q 10  ♥ A Q 10  ♣ A Q 10  ♦ A Q 10"
younger = "♠ K J 9  ♥ K J 9  ♣ K J 9  ♦ K J 9"
talon = "8S 7S 8H 7H 8C 7C 8D 7D"
"""


def against_ada(cards):
    return from_sheet(sheet_after(cards), {"Ada": "casual"})


async def test_the_only_legal_card_is_played_and_u_goes_back_to_the_last_choice():
    host, opening = against_ada(1)  # Bruno holds 10♠ and 7♠
    async with using(opening) as user:
        chosen_at = host.state
        await user.press("enter")
        assert [trick.reply for trick in host.state.deal.tricks] == ["7S", "TS"]
        await user.press("u")
        assert host.state == chosen_at
        assert user.text("Log").count("takes a move") == 1
    assert load(host.replay.path).verdicts == []


async def test_the_setting_leaves_forced_moves_to_the_player():
    host, opening = against_ada(3)
    async with using(opening, forced_moves=False):
        assert len(host.state.deal.tricks) == 1


@pytest.mark.parametrize(("cards", "is_automatic"), [(3, False), (22, True), (23, True)])
def test_between_people_only_the_last_trick_is_automatic(cards, is_automatic):
    host, _opening = from_sheet(sheet_after(cards), {})
    (only,) = host.game.rules.legal(host.state)
    move = LocalSession(host).automatic_move(host.state.to_move, makes_forced_moves=True)
    assert move == (only if is_automatic else None)


@pytest.mark.parametrize(
    ("bots", "move"), [({"Bruno": "casual"}, Call("sequence", ())), ({}, None)]
)
def test_having_nothing_to_call_is_automatic_only_against_a_bot(bots, move):
    host, _opening = from_sheet(NO_SEQUENCE, bots)
    for seat in 0, 1:
        assert host.seat(seat).submit(Discard(())) is None
    play_on(host, 2)  # the point
    assert host.game.rules.legal(host.state) == [Call("sequence", ())]
    assert LocalSession(host).automatic_move(0, makes_forced_moves=True) == move


@pytest.mark.parametrize(("answer", "undone"), [("y", 2), ("n", 0)])
async def test_between_people_one_answer_settles_a_take_back_past_the_last_trick(answer, undone):
    host, opening = from_sheet(sheet_after(21), {})
    async with using(opening) as user:
        await user.press("enter", "enter")
        assert len(host.state.deal.tricks) == 12
        await user.press("u")
        await user.sees("The move: Bruno plays J♦.")  # in the eleventh trick
        await user.press(answer)
        assert sum(type(each) is TakenBack for each in host.replay.timeline.events) == undone
        assert user.screen.turns.awaits_enter or user.screen.board.scene.active
    assert load(host.replay.path).verdicts == []


def test_a_lesson_makes_no_move_for_the_pupil():
    game = find_game("piquet")
    session = LessonSession(game, lessons_of(game), "Ada")
    for seat, card in ((0, "KS"), (0, "8H"), (1, "AD")):
        assert session.seat(seat).submit(session.parse(card)) is None
    assert len(game.rules.legal(session.seat(0).state)) == 1
    assert session.automatic_move(0, makes_forced_moves=True) is None


async def test_one_key_plays_out_sure_winners_and_one_takes_them_back():
    host, opening = from_sheet(ALL_WINNERS, {"Bruno": "casual"})
    async with using(opening, forced_moves=False) as user:
        before = host.state
        await user.sees("All your cards are sure to win.")
        await user.press("a")
        assert host.state.deal.won == (12, 0)
        await user.press("u")
        assert host.state == before
        await user.click("win the rest")
        assert host.state.deal.won == (12, 0)


async def test_playing_out_leaves_another_person_their_choices():
    host, opening = from_sheet(ALL_WINNERS, {})
    async with using(opening) as user:
        await user.press("enter", "a")
        for _trick in range(3):
            await user.sees("Pass the keyboard to Bruno")
            await user.press("enter", "enter")
        assert host.state.deal.won == (12, 0)
        await user.press("u", "y")
        assert len(host.state.deal.tricks) == 10
        assert user.screen.turns.awaits_enter or user.screen.board.scene.active
