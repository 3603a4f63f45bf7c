import re

import pytest
from textual import events

from moviola.core.gosu.model.moves import Play
from moviola.core.gosu.model.options import built_in
from moviola.core.gosu.rules.lasting_effects import strength
from moviola.core.viewpoint import ONLOOKER
from moviola.replays.locale.catalogue import set_language
from moviola.replays.play.local_session import LocalSession
from moviola.replays.play.open_game import OpenGame
from moviola.replays.store.loading import load, loads
from moviola.replays.story.story import Story
from moviola.tui.gosu.recent_text import title
from moviola.tui.screens.table.table_screen import TableScreen
from moviola.tui.screens.table.turn_loop import TurnLoop
from moviola.tui.screens.viewer.viewer import Viewer
from moviola.tui.widgets.board import Scene
from tests.games import play_on, sit_down
from tests.tui.gosu.tables import (
    FOUR,
    TWO,
    Unplugged,
    against_bots,
    at_turn,
    flowing,
    last_move,
    press,
    text_of,
)
from tests.tui.pilots import at_table, using


async def test_a_whole_game_by_enter_alone_ends_with_the_count_of_every_battle():
    host, first_menu = at_table("gosu2", seed=2)
    async with using(first_menu) as user:
        while not host.replay.finished:
            await user.press("enter")
        await user.press("enter")
        battles = [e.strengths for e in host.replay.timeline.events if hasattr(e, "strengths")]
        row = next(line for line in user.text().split("\n")[12:] if "Ada" in line)
        assert [int(n.strip("[]")) for n in row.split()[2:]] == [ada for ada, _bot in battles]
        assert row.count("[") == host.state.scores[0]
        assert load(host.replay.path).verdicts == []


PRICES = f"""{TWO}
seat.Ada.hand = ["Scribe", "Grunt", "Ember", "Taxman", "Jailer", "Sage"]
seat.Ada.rows = [["Hermit", "Underdog"], ["Oracle"], []]
seat.Bruno.rows = [["Winder", "Piston"], ["Dynamo"], ["Tollgate"]]
seat.Bruno.passed = true
"""
PAID = Play("Ember", ("Grunt", "Sage", "Scribe"))


async def test_the_hand_says_what_each_card_costs_or_why_it_cannot_be_played(snapshot):
    async with using(against_bots(PRICES)[1]) as user:
        for line in (
            "Grunt no cost",
            "Ember pay 3 (Tollgate +1)",
            "Jailer no ▲ in I",
            "strength 8 = 7 from goblins + 1 Underdog",
            "Ada plays Grunt: gets +4 this round (strength 8 → 14)",
        ):
            assert line in flowing(user)
        assert user.picture() == snapshot
        await user.click("Jailer")
        await user.sees("Jailer needs the Fire clan face up in row I.")


@pytest.mark.parametrize("before", ["h", "p"])
@pytest.mark.parametrize(
    ("keys", "move"),
    [
        ("1 enter", "play Grunt"),
        ("p enter", "pass"),
        ("d", "draw 1"),
        ("down enter", "play Scribe"),
    ],
)
def test_after_a_hint_or_at_pass_the_keys_do_what_they_always_do(before, keys, move):
    board = at_turn(PRICES)
    if before == "h":
        board.suggest(Play("Grunt") if "down" in keys else PAID)
    else:
        press(board, "p")
    press(board, keys)
    assert board.narrator.spell(board.move) == move


def test_enter_follows_a_hint_and_a_key_that_cannot_act_says_why():
    board = at_turn(PRICES)
    board.suggest(PAID)
    press(board, "enter")
    assert board.move == PAID
    board = at_turn(PRICES)
    press(board, "9")
    assert board.complaint.startswith("No choice has the number 9.")
    board = at_turn(f"""{TWO}moves = ["play Ember"]
seat.Ada.hand = ["Ember"]
seat.Bruno.rows = [["Scribe", "Grunt"]]""")
    press(board, "p")
    assert board.complaint.startswith("Answer Ember first.")


def test_a_battle_shows_the_strengths_that_it_was_fought_with():
    """Once Bruno has lost it, he is behind, and Underdog makes him the stronger."""
    replay = loads(f"""{TWO}moves = ["pass", "pass"]
seat.Ada.rows = [["Scribe", "Hermit"]]
seat.Bruno.rows = [["Underdog"]]""")
    board = Unplugged(Scene(Story(replay), replay.timeline.steps - 1, 0, live=True))
    assert [strength(board.state, seat) for seat in (0, 1)] == [4, 5]
    screen = " ".join(text_of(board.canvas).split())
    assert "Ada wins the great battle! Ada ■□□ 4 █" in screen
    assert "Bruno □□□ 3 █" in screen
    assert "Bruno strength 3 = 2 from goblins + 1 Underdog" in screen
    assert board.scores() == ["■□□ 4", "□□□ 3"]


async def test_too_many_moves_are_summed_up_and_a_click_opens_them():
    host = play_on(sit_down("gosu4", 3, ["Ada", *["bot:casual"] * 3]), 0)
    async with using(lambda: TableScreen(LocalSession(host))) as user:
        await user.press("p", "enter", "enter")
        assert "The great battle: Ada 0, Tino 7, Lia 28, Ugo 11; Lia wins." in user.text()
        assert re.search(r"Lia: 1\d moves, strength 2 → 28", user.text())
        await user.click("Earlier (l opens)")
        assert "Ada passes." in user.text()
        await user.press("l")
        assert "Ada passes." not in user.text()


async def test_a_paid_play_takes_four_keys_and_is_foreseen_before_the_last():
    host, first_menu = against_bots(PRICES.replace('["Tollgate"]', "[]").replace(', "Piston"', ""))
    async with using(first_menu) as user:
        await user.press("3", "6", "5")
        await user.sees("Ada plays Ember: traps Bruno's Winder (strength 8 → 10, Bruno: 5 → 3)")
        assert host.step == 1
        await user.press("enter")
        assert last_move(host) == "play Ember paying Jailer, Sage"


async def test_a_preview_does_not_know_the_deck():
    sheet = f'{TWO}deck = ["Inferno", "Lich"]\nseat.Ada.hand = ["Kindler", "Scribe"]'
    async with using(against_bots(sheet)[1]) as user:
        await user.sees("Ada plays Scribe: draws 1 card")
        await user.press("2")
        await user.sees("Ada plays Kindler: discards 2 cards from the deck (strength 0 → 2)…")
        assert "Inferno" not in user.text()


async def test_a_goblin_offers_all_that_it_can_do_and_a_move_can_be_cancelled():
    host, first_menu = against_bots(f"""{TWO}discard = ["Scribe"]
seat.Ada = {{ hand = ["Fact", "Sage", "Lich"], rows = [["Ember", "Husk"], ["Ideo"], []] }}
seat.Bruno.passed = true""")
    async with using(first_menu) as user:
        await user.click("Ideo")
        assert "Activate Ideo, or choose the card that it mutates into." in user.text()
        assert "take 2 cards of the Fire clan from the discards" in flowing(user)
        await user.press("escape", "p")
        await user.sees("The great battle: Ada 7, Bruno 0; Ada wins")
        await user.click("back")
        assert host.step == 1
        for text in ("m mutate", "Husk", "from the discards", "Lich", "Enter confirm"):
            await user.click(text)
        assert last_move(host) == "mutate I.2 into Scribe from discard paying Lich"


INFERNO = """
seat.Ada = { hand = ["Sage"], battles = 1, rows = [["Scribe", "Grunt", "Husk"], ["Oracle"], []] }
seat.Bruno = { hand = ["Inferno"], tokens = 0, rows = [["Kindler"], ["Arsonist"], []] }
"""


@pytest.fixture
def pauses(monkeypatch):
    """The seconds that the table would have waited, at the normal pace."""
    seconds = []

    async def count(self, pause):
        seconds.append(pause)

    monkeypatch.setattr(TurnLoop, "_pause", count)
    return seconds


async def test_a_bots_inferno_is_one_line_and_its_victims_stay_marked(pauses):
    host, first_menu = against_bots(TWO + INFERNO)
    async with using(first_menu) as user:
        await user.press("d")
        lost = [e.card for e in host.replay.timeline.events if type(e).__name__ == "Destroyed"]
        assert len(lost) == 3
        turns = "Bruno plays Inferno: destroys Ada's {}, {} and {} (strength 5 → 10, Ada: 9 → 2)."
        assert turns.format(*lost) in flowing(user)
        assert all(f"×{card}" in user.text() for card in lost)
        assert sum(pauses) <= 18 / 3


async def test_a_lap_of_four_is_told_in_a_line_for_each(pauses):
    _host, first_menu = against_bots(f"""{FOUR}
seat.Bruno = {{ hand = ["Scribe"], tokens = 0 }}
seat.Carla = {{ hand = ["Ember"], tokens = 0 }}
seat.Dino = {{ hand = ["Sprocket"], tokens = 0 }}""")
    async with using(first_menu) as user:
        await user.press("d")
        for line in (
            "Bruno plays Scribe: draws 1 card (strength 0 → 2).",
            "Carla plays Ember: traps Bruno's Scribe (strength 0 → 2, Bruno: 2 → 0).",
            "Dino plays Sprocket: takes the advantage token (strength 0 → 2).",
        ):
            assert line in user.text()
        assert sum(pauses) <= 17 / 3


async def test_a_repeated_choice_is_counted_and_follows_the_cursor_to_any_army():
    host, first_menu = against_bots(f"""{FOUR}
seat.Ada = {{ hand = ["Inferno"], rows = [["Kindler"], ["Arsonist"], []] }}
seat.Bruno.rows = [["Scribe", "Grunt"]]
seat.Dino.rows = [["Winder"]]""")
    async with using(first_menu) as user:
        await user.press("enter")
        await user.sees("(1 of 2)")
        await user.click("Scribe")
        await user.sees("Inferno needs a free goblin, but Scribe at I.1")
        await user.press("2")
        assert "2◊Winder" in user.text()
        await user.press("left")
        await user.sees("1♣Grunt")
        await user.press("enter")
        await user.sees("(2 of 2)")
        await user.press("right", "enter")
        assert [len(player.army.goblins) for player in host.state.players] == [3, 1, 0, 0]


def crowded():
    """Four full armies and a long hand. Between them, the armies hold every level II and III."""
    names = {level: sorted(built_in().by_level[level]) for level in (1, 2, 3)}
    names[1] *= 2
    sheet = FOUR
    for at, player in enumerate(("Ada", "Bruno", "Carla", "Dino")):
        rows = [names[level][5 * at : 5 * at + 5] for level in (1, 2, 3)]
        sheet += f"seat.{player}.rows = {rows}\n"
    return sheet + f"seat.Ada.hand = {names[2][20:31]}\n"


@pytest.mark.parametrize(("size", "armies"), [((80, 24), 1), ((120, 40), 4)])
async def test_four_full_armies_and_a_long_hand(size, armies, snapshot):
    set_language("it")
    async with using(against_bots(crowded())[1], size, language="it") as user:
        assert user.text().count("\n  II") == armies
        assert "! Dino vince con Fact (Triarch)." in flowing(user)
        assert user.text() == snapshot
        await user.press("1", *["down"] * 10)
        assert user.screen.board.cursor in user.screen.board.canvas.targets
        await user.click("Carla", within="GosuBoard")
        await user.sees("Tollgate")


async def test_the_discards_scroll_by_wheel_and_by_click():
    pile = sorted(built_in().named)
    async with using(against_bots(f"{TWO}discard = {pile}")[1]) as user:

        def listed():
            return [card for card in pile if re.search(rf"I +{card}\b", user.text())]

        await user.press("b")
        page = len(listed())
        assert listed() == pile[-page:]
        user.app.post_message(events.MouseScrollDown(None, 9, 15, 0, 1, 0, False, False, False))
        await user.settle()
        assert listed() == pile[-page - 1 : -1]
        await user.click(f"{len(pile) - page} more")
        assert pile[-page - 2] in listed()
        await user.press("escape")
        await user.sees("Your turn")


async def test_the_viewer_shows_whoever_acts_and_lights_only_that_copy(snapshot):
    replay = loads(f"""{FOUR}turn = "Carla"
moves = ["play Scribe"]
seat.Carla = {{ hand = ["Scribe", "Lich"], rows = [["Scribe"]] }}
seat.Ada.hand = ["Sage", "Fact"]""")
    async with using(lambda: Viewer(OpenGame(replay))) as user:
        await user.press("end", "left")
        assert "► Carla" in user.text()
        assert " I ☼Scribe ▐☼Scribe *" in flowing(user)
        assert user.text().split("\n")[1:15] == snapshot


async def test_the_result_of_four_covers_no_part_of_an_army():
    host = sit_down("gosu4")
    play_on(host)
    async with using(lambda: Viewer(OpenGame(host.replay))) as user:
        await user.press("end")
        lines = user.text().split("\n")
        assert user.text().count(" rows ") == 4
        assert re.search(r"battle +1 +2", user.text())
        assert not any(re.match(" +I+ ", line) for line in lines)
        await user.click("Carla", within="GosuBoard")  # asking for an army puts the result away
        assert user.text().count("\n   I ") == 2


async def test_enter_alone_marks_one_card_after_another_and_pays():
    host, first_menu = against_bots(PRICES)
    async with using(first_menu) as user:
        await user.press("3", *["enter"] * 4)
        assert last_move(host) == "play Ember paying Grunt, Scribe, Taxman"


def test_an_onlooker_has_made_no_move():
    replay = loads(PRICES)
    titles = [title(Scene(Story(replay, viewpoint), 1, 0)) for viewpoint in (0, ONLOOKER)]
    assert titles == ["Since your move", "Since Ada's move"]
