"""What the table asks for cards beyond the built-in ones, and at a table that is partly unknown."""

import re

from moviola.core.gosu.model.options import rule_set
from moviola.core.registry import find_game
from moviola.replays.play import start_game
from moviola.replays.play.local_session import LocalSession
from moviola.tui.screens.table.table_screen import TableScreen
from tests.tui.gosu.tables import TWO, against_bots, flowing, last_move
from tests.tui.pilots import using


def with_power(power, deck="[]"):
    return against_bots(f"""{TWO}deck = {deck}
seat.Ada.hand = ["Odd"]
seat.Bruno = {{ hand = ["Rock"], rows = [["Cog", "Pin"]], passed = true }}
cards.card = [
  {{ name = "Odd", clan = "fire", level = 1, powers = [{power}] }},
  {{ name = "Cog", clan = "meka", level = 1 }},
  {{ name = "Pin", clan = "meka", level = 1 }},
  {{ name = "Rock", clan = "alpha", level = 2 }},
]""")


async def test_a_text_is_carried_out_by_hand_one_effect_at_a_time(snapshot):
    host, first_menu = with_power('{ when = "enter", text = "Gain [b]3, and trap a Cog." }')
    async with using(first_menu) as user:
        await user.press("enter")
        await user.sees("by hand: “Gain [b]3, and trap a Cog.”")
        assert user.text() == snapshot
        await user.click("gain strength")
        await user.press("enter", "3", "enter", "f", *"trap", "enter")
        await user.click("Cog")
        await user.press("e")
        turns = "gets +3 this round (by hand); traps Bruno's Cog (by hand)"
        assert f"{turns} (strength 0 → 5, Bruno: 4 → 2)" in flowing(user)
        assert host.state.question is None


async def test_any_card_is_moved_and_any_two_are_swapped_by_mouse():
    host, first_menu = with_power('{ when = "enter", text = "Do as you please." }')
    async with using(first_menu) as user:
        for text in ("Odd", "swap", "Cog", "Pin", "move a card", "Cog", "to Ada's army"):
            await user.click(text, last=text in ("Odd", "swap", "move a card"), within="GosuBoard")
        assert [host.state.pile("army", seat) for seat in (0, 1)] == [("Odd", "Cog"), ("Pin",)]


async def test_a_hand_to_discard_from_is_not_shown_twice():
    sheet = f"""{TWO}deck = ["Scribe", "Grunt", "Ember"]
seat.Ada.hand = ["Tea Monk"]
seat.Bruno.passed = true
moves = ["play Tea Monk", "activate I.1"]"""
    async with using(against_bots(sheet)[1]) as user:
        await user.sees("Choose 1 card to discard")
        assert "Hand:" not in user.text()
        assert len(re.findall(r"\d .I +(?:Scribe|Grunt|Ember)", user.text())) == 3


async def test_two_tokens_taken_back_are_told_in_one_clause():
    sheet = f"""{TWO}seat.Ada = {{ hand = ["Dynamo"], rows = [["Winder"]], tokens = 0 }}"""
    async with using(against_bots(sheet)[1]) as user:
        await user.sees("Ada plays Dynamo: takes back 2 tokens (strength")


async def test_a_preview_names_the_card_once():
    async with using(with_power('{ when = "enter", effects = [{ do = "look" }] }')[1]) as user:
        await user.sees("Ada plays Odd: looks at Bruno's hand")


async def test_either_and_up_to():
    choice = '{ do = "either", of = [{ do = "draw" }, { do = "trap", amount = 2, up_to = true }] }'
    host, first_menu = with_power(f'{{ when = "enter", effects = [{choice}] }}')
    async with using(first_menu) as user:
        await user.press("enter", "2", "enter", "2", "enter")
        await user.sees("(2 of 2)")
        await user.click("e stop")
        assert [goblin.trapped for goblin in host.state.players[1].army.goblins] == [False, True]


async def test_what_a_seat_was_shown_and_what_was_removed_stay_on_the_table():
    effects = '{ do = "look" }, { do = "peek" }, { do = "remove" }'
    _host, first_menu = with_power(f'{{ when = "enter", effects = [{effects}] }}', '["Cog"]')
    async with using(first_menu) as user:
        assert "Rock" not in user.text()
        await user.press("enter")
        for line in ("Bruno's hand: Rock", "top of the deck: Cog", "×Pin"):
            assert line in user.text()
        await user.press("b")
        assert "Pin removed" in flowing(user)


async def test_an_unknown_card_is_played_by_naming_it():
    host, first_menu = against_bots(f"""{TWO}seat.Bruno.passed = true
seat.Ada = {{ hand_size = 3, rows = [["Hermit"]] }}""")
    async with using(first_menu) as user:
        await user.press("1", *"underq", "backspace", "enter")
        await user.sees("Ada plays Underdog")
        await user.press("enter")
        assert last_move(host) == "play Underdog paying ?, ?"


async def test_a_hand_without_level_one_may_be_drawn_again():
    gosu = find_game("gosu")
    host = start_game.new(gosu, "published", rule_set("published"), ["bot:casual", "Ada"], 7)
    host.play_on()
    async with using(lambda: TableScreen(LocalSession(host))) as user:
        hand = host.state.players[1].hand
        await user.click("Show this hand, and draw a new one")
        assert host.state.players[1].hand != hand
        assert "draw a new one" not in user.text()
